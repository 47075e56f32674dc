import type { Resources } from "../features/resources.ts";
import { FIELDS, GATE_BITS } from "../kernels/context/layout.ts";
import { idsOf, UNKNOWN } from "../text/vocabulary.ts";
import { Arena } from "./arena.ts";
import { type Network, OWN_WIDTH, withInputs } from "./network.ts";
import { INPUT_UNIT, WordInputs } from "./word-inputs.ts";

export const NO_SLOT = -1;
const GATE_MASK = -1 << (32 - GATE_BITS);

/** The shares that training drops, and the seed that picks them. */
export interface Dropout {
  readonly inputs: number;
  readonly hidden: number;
  readonly seed: number;
}

/** Runs a network on up to `capacity` words at once. It keeps each layer's values, which training then reads. */
export class RowMaker {
  readonly network: Network;
  readonly arena: Arena;
  readonly capacity: number;
  /** How many floats each layer has for a word. */
  readonly widths: { readonly inputs: number; readonly hidden: number; readonly fields: number };
  /** Addresses. */
  readonly at: Readonly<Record<"first" | "second" | "own" | "inputs" | "hidden" | "fields" | "bytes", number>>;
  /** By id: which of the network's `words` it is. */
  readonly slots: Int32Array;
  readonly inputs: WordInputs;
  private readonly blind?: Uint8Array;

  constructor(
    network: Network,
    resources: Resources,
    arena: Arena,
    capacity: number,
    wordInputs = new WordInputs(resources),
  ) {
    this.inputs = wordInputs;
    this.network = withInputs(network, this.inputs.names);
    this.arena = arena;
    this.blind = resources.blind;
    this.capacity = capacity;
    const { lanes, hidden, inputs, first, second, own, words } = this.network;
    const widths = { inputs: 4 * Math.ceil((OWN_WIDTH + inputs.length) / 4), hidden, fields: FIELDS * lanes };
    this.widths = widths;
    this.at = {
      first: arena.reserve(widths.inputs * hidden),
      second: arena.place(second),
      own: arena.place(own),
      inputs: arena.reserve((capacity + 4) * widths.inputs),
      hidden: arena.reserve((capacity + 4) * widths.hidden),
      fields: arena.reserve((capacity + 4) * widths.fields),
      bytes: arena.reserve(widths.inputs),
    };
    arena.floats.set(first, this.at.first / 4);
    this.slots = new Int32Array(resources.vocabulary.size).fill(NO_SLOT);
    const ids = idsOf(resources.vocabulary);
    for (const [slot, hash] of words.entries()) this.slots[ids.get(hash)] = slot;
    this.slots[UNKNOWN] = NO_SLOT;
  }

  /** A word for a person, a place or a group is read as any unknown word is. */
  readAs(id: number): number {
    return this.blind?.[id] ? UNKNOWN : id;
  }

  /** `ids` come from `readAs`. Writes the words' rows end to end from `rowsAt`, and leaves the fields' slopes in their place. */
  make(ids: Int32Array, rowsAt: number, dropout?: Dropout): void {
    const { kernels, floats, integers, bytes } = this.arena;
    const { at, widths, slots } = this;
    const { lanes } = this.network;
    const count = ids.length;
    for (let word = 0; word < count; word++) {
      const to = at.inputs / 4 + word * widths.inputs;
      const own = at.own / 4 + slots[ids[word]] * OWN_WIDTH;
      if (slots[ids[word]] === NO_SLOT) floats.fill(0, to, to + OWN_WIDTH);
      else floats.copyWithin(to, own, own + OWN_WIDTH);
      this.inputs.write(ids[word], bytes, at.bytes);
      kernels.widen(at.bytes, 1 / INPUT_UNIT, 4 * (to + OWN_WIDTH), 4 * (widths.inputs - OWN_WIDTH));
    }
    if (dropout) kernels.drop(at.inputs, 4 * count * widths.inputs, dropout.inputs, dropout.seed);
    kernels.multiply(at.inputs, 4 * widths.inputs, 4, at.first, 4 * widths.hidden, count, widths.inputs, at.hidden);
    kernels.keepWhere(at.hidden, at.hidden, 4 * count * widths.hidden);
    if (dropout) kernels.drop(at.hidden, 4 * count * widths.hidden, dropout.hidden, ~dropout.seed);
    for (let word = 0; word < count; word++) floats[at.hidden / 4 + word * widths.hidden] = 1;
    kernels.multiply(at.hidden, 4 * widths.hidden, 4, at.second, 4 * widths.fields, count, widths.hidden, at.fields);
    for (let word = 0; word < count; word++) {
      const fields = at.fields + 4 * word * widths.fields;
      kernels.pack(fields, 4 * lanes, rowsAt + 4 * word * lanes);
      if (ids[word] !== UNKNOWN) continue;
      // It keeps a gate and nothing else, so that nothing is ever booked to it.
      for (let lane = 0; lane < lanes; lane++) integers[rowsAt / 4 + word * lanes + lane] &= GATE_MASK;
      floats.fill(0, fields / 4 + lanes, fields / 4 + widths.fields);
    }
  }

  /** As `make`, for any number of words. */
  makeAll(ids: Int32Array, rowsAt: number): void {
    for (let first = 0; first < ids.length; first += this.capacity)
      this.make(ids.subarray(first, first + this.capacity), rowsAt + 4 * first * this.network.lanes);
  }

  /** The network as training has left it. */
  get current(): Network {
    const { arena, at, network } = this;
    const [first, second, own] = (["first", "second", "own"] as const).map((name) =>
      arena.floatsAt(at[name], network[name].length).slice(),
    );
    return { ...network, first, second, own };
  }
}

export const WORDS_AT_ONCE = 256;

/** The row of every word, by id. */
export function compileRows(network: Network, resources: Resources): Int32Array {
  const arena = new Arena();
  const maker = new RowMaker(network, resources, arena, WORDS_AT_ONCE);
  const ids = Int32Array.from({ length: resources.vocabulary.size }, (_, id) => maker.readAs(id));
  const rowsAt = arena.reserve(ids.length * network.lanes);
  maker.makeAll(ids, rowsAt);
  return arena.integers.slice(rowsAt / 4, rowsAt / 4 + ids.length * network.lanes);
}
