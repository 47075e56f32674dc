import type { ByLabel } from "../../labels.ts";
import { type Answer, hasPolarity, LABELS, type Label, UNKNOWN_LABEL } from "../../labels.ts";
import { type Calibration, softmax } from "../../learn/calibration.ts";

/** What a model says of a text, a sentence or a target. */
export interface Opinion {
  /** The class with the largest probability; "unknown" if the text is empty, or in a language that the model does not read. */
  readonly label: Answer;
  /** The probability of positive minus that of negative; 0 for an unknown text. A model whose classes have no polarity leaves it out. */
  readonly score: number;
  /** One for each of the model's classes. They sum to 1. An unknown text gets the model's class shares. */
  readonly probabilities: ByLabel<number>;
}

export interface TargetResult extends Opinion {
  readonly name: string;
}

/** The sentence is the text's `slice(start, end)`. */
export interface SentenceResult extends Opinion {
  readonly start: number;
  readonly end: number;
}

/** What a result gains from the options that ask for it. */
export interface Details {
  /** The text's own target, and then each other that it mentions, in the order of their first mentions. */
  readonly targets?: readonly TargetResult[];
  readonly sentences?: readonly SentenceResult[];
  /** Whether one sentence is clearly positive and another clearly negative. A model whose classes have no polarity leaves it out. */
  readonly mixed?: boolean;
}

export interface Result extends Opinion, Details {
  /** The share of the text's words that the model knows; 1 if the text has none. */
  readonly coverage: number;
  /** An ISO 639-1 code, or "und" for a text with no words to judge by. */
  readonly language: string;
}

/** The result for the latest text, in a form that is reused, so that bulk scoring allocates nothing. */
export class Verdict {
  readonly classes: readonly Label[];
  /** In the order of `classes`. */
  readonly logits: Float64Array;
  readonly probabilities: Float64Array;
  /** The classes, and then "unknown". */
  readonly answers: readonly Answer[];
  /** An index into `answers`. */
  winner = 0;
  score = 0;
  coverage = 0;
  language = "";
  private readonly classShares: readonly number[];
  private readonly shareLogits: readonly number[];
  private readonly scales: Float64Array;
  private readonly offsets: Float64Array;
  /** What each class adds to the score. */
  readonly polarities: Float64Array;
  readonly hasScore: boolean;
  private readonly byLabel: ReturnType<typeof namerOf>;

  constructor(classes: readonly Label[], classShares: readonly number[], { scales, offsets }: Calibration) {
    this.classes = classes;
    this.answers = [...classes, UNKNOWN_LABEL];
    this.classShares = classShares;
    this.shareLogits = classShares.map(Math.log);
    this.logits = new Float64Array(classes.length);
    this.probabilities = new Float64Array(classes.length);
    this.scales = Float64Array.from(scales);
    this.offsets = Float64Array.from(offsets);
    this.polarities = Float64Array.from(
      classes,
      (label) => Number(label === "positive") - Number(label === "negative"),
    );
    this.byLabel = namerOf(classes);
    this.hasScore = hasPolarity(classes);
  }

  get isUnknown(): boolean {
    return this.winner === this.classes.length;
  }

  /** For a text that the model cannot read. */
  abstain(): this {
    const { logits, probabilities, classShares, shareLogits } = this;
    for (let k = 0; k < probabilities.length; k++) {
      probabilities[k] = classShares[k];
      logits[k] = shareLogits[k];
    }
    this.winner = probabilities.length;
    this.score = 0;
    return this;
  }

  decide(margins: Float64Array): this {
    const { logits, probabilities, scales, offsets, polarities } = this;
    for (let k = 0; k < probabilities.length; k++) probabilities[k] = logits[k] = scales[k] * margins[k] + offsets[k];
    softmax(probabilities);
    let winner = 0;
    let score = 0;
    for (let k = 0; k < probabilities.length; k++) {
      winner += (k - winner) & (0 - Number(probabilities[k] > probabilities[winner]));
      score += polarities[k] * probabilities[k];
    }
    this.winner = winner;
    this.score = score;
    return this;
  }

  toOpinion(): Opinion {
    const label = this.answers[this.winner];
    const probabilities = this.byLabel(this.probabilities);
    return this.hasScore ? { label, score: this.score, probabilities } : ({ label, probabilities } as Opinion);
  }

  toResult(): Result {
    const { score, coverage, language } = this;
    const label = this.answers[this.winner];
    const probabilities = this.byLabel(this.probabilities);
    return this.hasScore
      ? { label, score, probabilities, coverage, language }
      : ({ label, probabilities, coverage, language } as Result);
  }
}

/** Makes the function that puts each class's name to its value. */
export function namerOf(classes: readonly Label[]): (values: ArrayLike<number>) => ByLabel<number> {
  // A literal gives V8 one shape to build, which keyed stores do not.
  if (classes.length === 3 && classes.every((label, k) => label === LABELS[k]))
    return (values) => ({ positive: values[0], negative: values[1], neutral: values[2] });
  return (values) => Object.fromEntries(classes.map((label, k) => [label, values[k]]));
}
