import { hashBytes } from "../tables/hash.ts";
import { Interner } from "../tables/interner.ts";

const MOST_REMEMBERED = 50_000;

/** Remembers what was made of some UTF-8, so that a cell that comes again need not even be decoded. */
export class ByteMemo<Value> {
  private keys = new Interner();
  private values: Value[] = [];
  private readonly compute: (text: string) => Value;

  constructor(compute: (text: string) => Value) {
    this.compute = compute;
  }

  of(bytes: Uint8Array, start: number, end: number): Value {
    if (this.values.length === MOST_REMEMBERED) [this.keys, this.values] = [new Interner(), []];
    const { keys, values } = this;
    const id = keys.intern(hashBytes(bytes, start, end), bytes, start, end);
    if (id === values.length) values.push(this.compute(keys.text(id)));
    return values[id];
  }
}
