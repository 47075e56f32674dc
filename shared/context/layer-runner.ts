import type { Resources } from "../features/resources.ts";
import { Arena } from "./arena.ts";
import { type Layer, type Passage, Readout } from "./layer.ts";
import { RowMaker } from "./row-maker.ts";

/** Runs a layer that has no compiled rows. It makes a word's row when it first meets the word. */
export class LayerRunner {
  private readonly arena = new Arena();
  private readonly maker: RowMaker;
  private readonly readout: Readout;
  /** By id: the address of its row, or 0. */
  private readonly places: Int32Array;
  private nextRow: number;
  private placesAt = 0;
  private longest = 0;

  constructor(layer: Layer, resources: Resources) {
    const { size } = resources.vocabulary;
    this.maker = new RowMaker(layer.network, resources, this.arena, size);
    this.readout = new Readout(layer, this.arena);
    this.places = new Int32Array(size);
    this.nextRow = this.arena.reserve(size * layer.network.lanes);
  }

  /** The next call overwrites them. */
  logitsOf(passage: Passage): Float64Array {
    const { arena, maker, places, readout } = this;
    const { ids } = passage;
    if (ids.length > this.longest) {
      this.longest = 2 * ids.length;
      this.placesAt = arena.reserve(this.longest);
    }
    const firstNew = this.nextRow;
    const unmet: number[] = [];
    for (let index = 0; index < ids.length; index++) {
      const id = maker.readAs(ids[index]);
      if (places[id] === 0) {
        places[id] = this.nextRow;
        this.nextRow += 4 * maker.network.lanes;
        unmet.push(id);
      }
      arena.integers[this.placesAt / 4 + index] = places[id];
    }
    if (unmet.length > 0) maker.make(Int32Array.from(unmet), firstNew);
    readout.pool(passage, this.placesAt);
    return readout.logitsOf(passage);
  }
}
