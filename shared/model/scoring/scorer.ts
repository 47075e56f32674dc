import type { Extractor } from "../../features/extractor.ts";
import type { Target } from "../../labels.ts";
import type { ModelData } from "../format/model-data.ts";
import { LanguageGate } from "./language-gate.ts";
import { Verdict } from "./result.ts";

/** How a kind of model gets from analysed tokens to each class's margin. */
export interface Margins {
  /** What every text's margins have besides. */
  readonly bias: ArrayLike<number>;
  /** Works on the whole batch. It may pass over the texts that are not read. */
  sum(isRead: Uint8Array): void;
  /** Once for each text. The next call overwrites them. */
  take(text: number): Float64Array;
}

/** Takes a batch of texts to their verdicts. */
export class Scorer {
  private readonly extractor: Extractor;
  private readonly margins: Margins;
  private readonly gate: LanguageGate;
  private readonly verdict: Verdict;

  constructor(data: ModelData, extractor: Extractor, margins: Margins) {
    const { classes, classShares, calibration } = data;
    this.extractor = extractor;
    this.margins = margins;
    this.gate = new LanguageGate(data, extractor.tokens);
    const offsets = calibration.offsets.map((offset, k) => offset + calibration.scales[k] * margins.bias[k]);
    this.verdict = new Verdict(classes, classShares, { ...calibration, offsets });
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
    this.extractor.analyse();
    this.margins.sum(this.gate.isRead);
  }

  /** The next call overwrites the verdict. */
  takeVerdict(text: number): Verdict {
    const { verdict, gate } = this;
    const margins = this.margins.take(text);
    verdict.coverage = this.extractor.tokens.coverages[text];
    verdict.language = gate.languages[text];
    return gate.isRead[text] ? verdict.decide(margins) : verdict.abstain();
  }
}
