import type { Resources } from "../features/resources.ts";
import { Arena } from "./arena.ts";
import { type Layer, type Passage, Readout } from "./layer.ts";
import { RowMaker, WORDS_AT_ONCE } from "./row-maker.ts";
import { WordInputs } from "./word-inputs.ts";

/** The kernel makes this many rows in the time of one. */
const ROWS_AT_ONCE = 4;

/** Runs a layer that has no compiled rows, or several for their mean. It makes a word's rows when it first meets the word. */
export class LayerRunner {
  private readonly arena = new Arena();
  private readonly members: readonly { maker: RowMaker; readout: Readout; rowsAt: number; rowBytes: number }[];
  /** By id: the number of its row in each layer, counted from 1. It is 0 until the word has been met. */
  private readonly rows: Int32Array;
  private rowCount = 0;
  /** Every id below this has been met. */
  private firstUnmet = 0;
  private readonly logits: Float64Array;
  /** The rows of the latest passage's words: their numbers, and where their addresses go. */
  private numbers = new Int32Array(0);
  private placesAt = 0;

  constructor(layers: Layer | readonly Layer[], resources: Resources) {
    const { arena } = this;
    const { size } = resources.vocabulary;
    const [all, inputs] = [[layers].flat(), new WordInputs(resources)];
    this.members = all.map((layer) => ({
      maker: new RowMaker(layer.network, resources, arena, WORDS_AT_ONCE, inputs),
      readout: new Readout(layer, arena),
      rowsAt: arena.reserve((size + 1) * layer.network.lanes),
      rowBytes: 4 * layer.network.lanes,
    }));
    this.rows = new Int32Array(size);
    this.logits = new Float64Array(all[0].classCount);
  }

  /** The next call overwrites them. */
  logitsOf(passage: Passage): Float64Array {
    this.findRows(passage.ids);
    const { members, numbers, placesAt, logits } = this;
    const { integers } = this.arena;
    logits.fill(0);
    for (const { readout, rowsAt, rowBytes } of members) {
      for (let index = 0; index < passage.ids.length; index++)
        integers[(placesAt >> 2) + index] = rowsAt + numbers[index] * rowBytes;
      readout.pool(passage, placesAt);
      const own = readout.logitsOf(passage);
      for (let k = 0; k < logits.length; k++) logits[k] += own[k] / members.length;
    }
    return logits;
  }

  private findRows(ids: Int32Array): void {
    if (ids.length > this.numbers.length) {
      this.numbers = new Int32Array(2 * ids.length);
      this.placesAt = this.arena.reserve(2 * ids.length);
    }
    const { rows, numbers } = this;
    const { maker } = this.members[0];
    const unmet: number[] = [];
    for (let index = 0; index < ids.length; index++) {
      const id = maker.readAs(ids[index]);
      if (rows[id] === 0) rows[id] = this.rowCount + unmet.push(id);
      numbers[index] = rows[id];
    }
    // The rows that would be wasted go to the words that are likeliest to come next, which have the lowest ids.
    while (unmet.length % ROWS_AT_ONCE !== 0 && this.firstUnmet < rows.length) {
      const id = maker.readAs(this.firstUnmet++);
      if (rows[id] === 0) rows[id] = this.rowCount + unmet.push(id);
    }
    if (unmet.length > 0) this.makeRows(Int32Array.from(unmet));
  }

  private makeRows(ids: Int32Array): void {
    for (const { maker, rowsAt, rowBytes } of this.members) maker.makeAll(ids, rowsAt + (this.rowCount + 1) * rowBytes);
    this.rowCount += ids.length;
  }
}
