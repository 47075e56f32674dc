import type { Verdict } from "../../shared/model/scoring/result.ts";
import type { ByteWriter } from "../../shared/records/write/byte-writer.ts";

export const MILLION = 1_000_000;
const toMillionths = (value: number): number => Math.floor(value * MILLION + 0.5) | 0;

/** Fills `values` with the score if there is one, the probabilities and the coverage, in millionths. */
export function roundVerdict({ winner, score, probabilities, coverage, isUnknown }: Verdict, values: Int32Array): void {
  const first = values.length - 1 - probabilities.length;
  values[0] = toMillionths(score);
  let total = 0;
  for (let k = 0; k < probabilities.length; k++) {
    values[first + k] = toMillionths(probabilities[k]);
    total += values[first + k];
  }
  // So that the written probabilities still sum to 1.
  values[isUnknown ? first : first + winner] += MILLION - total;
  values[values.length - 1] = toMillionths(coverage);
}

/** The texts of a format that stand around a verdict's numbers. */
interface VerdictFormat {
  /** One for each class, and one for "unknown". */
  readonly openings: readonly string[];
  /** One to follow each number but the last. */
  readonly separators: readonly string[];
  /** Whether the opening for "unknown" stands for all the numbers but the coverage. */
  readonly omitsUnknown: boolean;
  /** What follows the last number. */
  endingOf(language: string): string;
}

/** Writes a verdict's label, score, probabilities, coverage and language. */
export class VerdictWriter {
  private readonly out: ByteWriter;
  private readonly format: VerdictFormat;
  private readonly openings: number;
  private readonly values: Int32Array;
  private readonly coverage: Int32Array;
  private readonly separators: number;
  private readonly endings = new Map<string, number>();
  /** Most posts are in the language of the one before. */
  private language = "";
  private ending = 0;

  constructor(out: ByteWriter, format: VerdictFormat) {
    this.out = out;
    this.format = format;
    this.openings = out.keep(...format.openings);
    this.separators = out.keep(...format.separators);
    this.values = new Int32Array(format.separators.length + 1);
    this.coverage = this.values.subarray(-1);
  }

  write(verdict: Verdict): void {
    const { values, out } = this;
    const { winner, language, isUnknown } = verdict;
    roundVerdict(verdict, values);
    if (language !== this.language) this.switchTo(language);
    const written = isUnknown && this.format.omitsUnknown ? this.coverage : values;
    out.numbers(this.openings + winner, written, this.separators, this.ending);
  }

  private switchTo(language: string): void {
    this.language = language;
    this.ending = this.endings.get(language) ?? this.out.keep(this.format.endingOf(language));
    this.endings.set(language, this.ending);
  }
}
