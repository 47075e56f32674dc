import { BIAS, type Extractor } from "../../features/extractor.ts";
import { EXTREME_LANES } from "../../kernels/text/layout.ts";
import type { Target } from "../../labels.ts";
import type { Tokens } from "../../text/tokens.ts";
import type { CompiledTables, ModelData } from "../format/model-data.ts";
import { LanguageGate } from "./language-gate.ts";
import type { MarginSink } from "./margin-sink.ts";
import { Verdict } from "./result.ts";

/** Scores with the compiled tables: a row for each word and each bigram. Only unknown words and text groups run live. */
export class Scorer {
  private readonly extractor: Extractor;
  private readonly sink: MarginSink;
  private readonly gate: LanguageGate;
  private readonly verdict: Verdict;
  private readonly sumCompiledRows?: (textCount: number) => void;

  constructor(data: ModelData, extractor: Extractor, sink: MarginSink) {
    const { classes, classShares, calibration, compiled } = data;
    this.extractor = extractor;
    this.sink = sink;
    this.gate = new LanguageGate(data, extractor.tokens);
    sink.add(BIAS, 1);
    const bias = sink.take();
    const offsets = calibration.offsets.map((offset, k) => offset + calibration.scales[k] * bias[k]);
    this.verdict = new Verdict(classes, classShares, { ...calibration, offsets });
    this.sumCompiledRows = compiled && placeCompiled(compiled, extractor.tokens, sink.rowBytes);
  }

  /** Adds a text to the extractor's batch. With a `language`, it is taken to be in that one. */
  add(text: string, term?: Target, language?: string): void {
    this.extractor.add(text, term);
    this.gate.judge(language);
  }

  addBytes(bytes: Uint8Array, start: number, end: number, language?: string): void {
    this.extractor.addBytes(bytes, start, end);
    this.gate.judge(language);
  }

  /** Scores the batch. The verdict on each of its texts must then be taken, once. */
  score(): void {
    const { extractor, sink } = this;
    const { isRead } = this.gate;
    const tokens = extractor.analyse();
    if (this.sumCompiledRows) {
      this.sumCompiledRows(tokens.textCount);
      const { unknowns, unknownCount, textStarts, weights } = tokens;
      for (let nth = 0, text = 0; nth < unknownCount; nth++) {
        const index = unknowns[nth];
        while (index >= textStarts[text + 1]) text++;
        if (!isRead[text]) continue;
        sink.sum = text;
        sink.focus(index, index, weights[index]);
        extractor.emitWord(tokens, index, sink);
      }
    }
    sink.sum = 0;
    if (isRead[0]) extractor.emitText(tokens, sink);
  }

  /** The next call overwrites the verdict. */
  takeVerdict(text: number): Verdict {
    const { verdict, gate } = this;
    const margins = this.sink.take(text);
    verdict.coverage = this.extractor.tokens.coverages[text];
    verdict.language = gate.languages[text];
    return gate.isRead[text] ? verdict.decide(margins) : verdict.abstain();
  }
}

function placeCompiled(tables: CompiledTables, tokens: Tokens, sumBytes: number): (textCount: number) => void {
  const { idCount, bigramStep } = tables;
  const pairCount = tables.bigrams.width;
  const [words, extremes] = [tokens.memory.place(tables.words), tokens.memory.place(tables.extremes)];
  const [bigrams, blockCount] = [
    tokens.memory.placeTable(tables.bigrams),
    tables.extremes.length / (4 * EXTREME_LANES * pairCount),
  ];
  const { sumCompiledRows } = tokens.memory.kernels;
  return (textCount) =>
    sumCompiledRows(words, idCount, extremes, blockCount, bigrams, bigramStep, pairCount, sumBytes, textCount);
}
