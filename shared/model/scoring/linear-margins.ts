import { BIAS, type Extractor } from "../../features/extractor.ts";
import { EXTREME_LANES } from "../../kernels/text/layout.ts";
import type { Tokens } from "../../text/tokens.ts";
import type { CompiledTables, LinearHead } from "../format/model-data.ts";
import { MarginSink } from "./margin-sink.ts";
import type { Margins } from "./margins.ts";

/** Sums the compiled tables: a row for each word and each bigram. Only unknown words and text groups run live. */
export class LinearMargins implements Margins {
  readonly bias: Float64Array;
  readonly sink: MarginSink;
  private readonly extractor: Extractor;
  private readonly sumCompiledRows?: (first: number, end: number) => void;

  constructor({ weights, compiled }: LinearHead, extractor: Extractor) {
    this.extractor = extractor;
    this.sink = new MarginSink(extractor.tokens, weights);
    this.sink.add(BIAS, 1);
    this.bias = this.sink.take().slice();
    this.sumCompiledRows = compiled && placeCompiled(compiled, extractor.tokens, this.sink.rowBytes);
  }

  sum(first: number, end: number): void {
    const { extractor, sink } = this;
    const { tokens } = extractor;
    if (this.sumCompiledRows) {
      this.sumCompiledRows(first, end);
      const { unknowns, unknownCount, textStarts, weights } = tokens;
      for (let nth = 0, text = first; nth < unknownCount; nth++) {
        const index = unknowns[nth];
        while (index >= textStarts[text + 1]) text++;
        sink.sum = text;
        sink.focus(index, index, weights[index]);
        extractor.emitWord(tokens, index, sink);
      }
    }
    sink.sum = 0;
    extractor.emitText(tokens, sink);
  }

  take(text: number): Float64Array {
    return this.sink.take(text);
  }
}

function placeCompiled(tables: CompiledTables, tokens: Tokens, sumBytes: number): (first: number, end: number) => void {
  const { idCount, bigramStep } = tables;
  const pairCount = tables.bigrams.width;
  const [words, extremes] = [tokens.memory.place(tables.words), tokens.memory.place(tables.extremes)];
  const [bigrams, blockCount] = [
    tokens.memory.placeTable(tables.bigrams),
    tables.extremes.length / (4 * EXTREME_LANES * pairCount),
  ];
  const { sumCompiledRows } = tokens.memory.kernels;
  return (first, end) =>
    sumCompiledRows(words, idCount, extremes, blockCount, bigrams, bigramStep, pairCount, sumBytes, first, end);
}
