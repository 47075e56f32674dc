import { PAGE_BYTES, type TextKernels, textKernels } from "../kernels/instantiate.ts";
import { EMOTICONS, FIRST_TABLE, INPUT, STAGE } from "../kernels/text/layout.ts";
import type { StoredTable } from "../tables/perfect-table.ts";
import { composeAccent, decodeEntity, describeCharacter } from "./characters.ts";
import { EMOTICON_TRIE } from "./emoticons.ts";
import { spellShortcode } from "./shortcodes.ts";

/** Growing the memory sets off a full garbage collection, so it starts with room for a model's tables. */
const TABLE_CAPACITY = 24 * 2 ** 20;
/** A processor fetches cache lines in aligned pairs, and a row of the context layer is one such pair. */
const ALIGNMENT = 128;

/** The text kernels with their memory. It holds the input and the tokens at fixed addresses, and then any tables. */
export class TextMemory {
  readonly kernels: TextKernels;
  /** UTF-8: a text that was given by itself, and after it a chunk of many. */
  input!: Uint8Array;
  /** The whole memory: an address divided by four is an index of these. */
  integers!: Int32Array;
  floats!: Float32Array;
  private free = FIRST_TABLE;
  private readonly memory = new WebAssembly.Memory({ initial: Math.ceil((FIRST_TABLE + TABLE_CAPACITY) / PAGE_BYTES) });
  private readonly viewMakers: ((buffer: ArrayBuffer) => void)[] = [];

  constructor() {
    this.kernels = textKernels(
      this.memory,
      { describeCharacter, composeAccent, decodeEntity: (start, end) => decodeEntity(this.input, start, end) },
      { spellShortcode: (start, end) => spellShortcode(this.input, start, end) },
    );
    new Uint16Array(this.memory.buffer, EMOTICONS).set(EMOTICON_TRIE);
    this.keepViews((buffer) => {
      this.input = new Uint8Array(buffer, INPUT, 2 * STAGE);
      this.integers = new Int32Array(buffer);
      this.floats = new Float32Array(buffer);
    });
  }

  /** Calls `makeViews` now, and again whenever the memory grows, since that detaches every view of it. */
  keepViews(makeViews: (buffer: ArrayBuffer) => void): void {
    this.viewMakers.push(makeViews);
    makeViews(this.memory.buffer);
  }

  /** Copies an array to where the kernels can read it, and returns its address. */
  place({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const address = Math.ceil(this.free / ALIGNMENT) * ALIGNMENT;
    // With room for a sixteen-byte read of the last row.
    this.free = address + byteLength + 16;
    if (this.free > this.memory.buffer.byteLength) {
      this.memory.grow(Math.ceil((byteLength + TABLE_CAPACITY) / PAGE_BYTES));
      for (const makeViews of this.viewMakers) makeViews(this.memory.buffer);
    }
    new Uint8Array(this.memory.buffer, address).set(new Uint8Array(buffer, byteOffset, byteLength));
    return address;
  }

  /** The same for a table by key. The address is that of the four numbers which tables.as.ts knows it by. */
  placeTable({ width, seeds, cells }: StoredTable): number {
    const rowCount = cells.length / (width + 1) - 1;
    return this.place(Int32Array.of(this.place(seeds), seeds.length - 1, this.place(cells), rowCount));
  }
}
