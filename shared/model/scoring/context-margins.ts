import { MOST_TEXTS } from "../../kernels/text/layout.ts";
import type { Tokens } from "../../text/tokens.ts";
import type { ContextHead } from "../format/model-data.ts";
import type { Margins } from "./margins.ts";

/** Runs the context layer on its compiled rows: one for each token, and no other table. */
export class ContextMargins implements Margins {
  readonly bias: Float32Array;
  readonly rowBytes: number;
  /** The address of the first class's readout weights. The others' follow. */
  readonly readoutAt: number;
  private readonly tokens: Tokens;
  private readonly rowsAt: number;
  private readonly pooledAt: number;
  private readonly logitsAt: number;
  private readonly margins: Float64Array;

  constructor({ layer: { network, classCount, readout, direct }, rows }: ContextHead, tokens: Tokens) {
    const { memory } = tokens;
    this.tokens = tokens;
    this.bias = direct;
    this.rowBytes = 4 * network.lanes;
    this.margins = new Float64Array(classCount);
    this.rowsAt = memory.place(rows);
    this.readoutAt = memory.place(readout);
    this.pooledAt = memory.place(new Float32Array(readout.length / classCount));
    this.logitsAt = memory.place(new Float32Array(MOST_TEXTS * classCount));
  }

  sum(first: number, end: number): void {
    const { tokens, rowsAt, rowBytes, readoutAt, margins, pooledAt, logitsAt } = this;
    tokens.memory.kernels.poolTexts(rowsAt, rowBytes, readoutAt, margins.length, pooledAt, logitsAt, first, end);
  }

  take(text: number): Float64Array {
    const { margins } = this;
    const { floats } = this.tokens.memory;
    const at = (this.logitsAt >> 2) + margins.length * text;
    for (let k = 0; k < margins.length; k++) margins[k] = floats[at + k];
    return margins;
  }
}
