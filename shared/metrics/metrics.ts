import { type Answer, areSentiments, LABELS, type Label, labelsFor, UNKNOWN_LABEL } from "../labels.ts";

export interface ClassMetrics {
  /** How many rows truly have this class. */
  readonly count: number;
  readonly precision: number;
  readonly recall: number;
  readonly f: number;
}

/** All as fractions. */
export interface Metrics {
  readonly count: number;
  readonly accuracy: number;
  /** The mean recall of the classes that occur in the data. */
  readonly macroRecall: number;
  /** The mean F of those classes. */
  readonly macroF: number;
  /** SemEval's measure, the mean F of positive and negative. For the user's own classes it is `macroF`. */
  readonly fAvg: number;
  readonly classes: Record<Label, ClassMetrics>;
  /** `confusion[truth][predicted]`. The answer "unknown" is always wrong. */
  readonly confusion: Record<Label, Record<Answer, number>>;
}

const ratio = (part: number, whole: number): number => (whole === 0 ? 0 : part / whole);
const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Counts predictions against the truth, in constant memory. */
export class Confusion {
  private readonly labels: readonly Label[];
  private readonly indexes: ReadonlyMap<Answer, number>;
  /** A row for each true label, and in it a count for each label and then for "unknown". */
  private counts: number[][];

  constructor(classes: readonly Label[] = LABELS) {
    this.labels = labelsFor(classes);
    this.indexes = new Map([...this.labels, UNKNOWN_LABEL].map((answer, at) => [answer, at]));
    this.counts = this.labels.map(() => Array(this.indexes.size).fill(0));
  }

  add(truth: Label, predicted: Answer, rows = 1): void {
    this.counts[this.indexes.get(truth) as number][this.indexes.get(predicted) as number] += rows;
  }

  copy(): Confusion {
    const copy = new Confusion(this.labels);
    copy.counts = this.counts.map((row) => [...row]);
    return copy;
  }

  metrics(): Metrics {
    const { counts, labels } = this;
    const perClass = counts.map((row, k) => {
      const [right, count, claimed] = [row[k], sum(row), sum(counts.map((other) => other[k]))];
      return {
        count,
        precision: ratio(right, claimed),
        recall: ratio(right, count),
        f: ratio(2 * right, count + claimed),
      };
    });
    const present = perClass.filter(({ count }) => count > 0);
    const count = sum(present.map((each) => each.count));
    const macroF = ratio(sum(present.map(({ f }) => f)), present.length);
    const named = <T>(names: readonly string[], values: readonly T[]): Record<Label, T> =>
      Object.fromEntries(names.map((name, at) => [name, values[at]])) as Record<Label, T>;
    return {
      count,
      accuracy: ratio(sum(counts.map((row, k) => row[k])), count),
      macroRecall: ratio(sum(present.map(({ recall }) => recall)), present.length),
      macroF,
      fAvg: areSentiments(labels) ? (perClass[0].f + perClass[1].f) / 2 : macroF,
      classes: named(labels, perClass),
      confusion: named(
        labels,
        counts.map((row) => named([...this.indexes.keys()], row)),
      ),
    };
  }
}

/** The labels among some answers. */
export const labelsAmong = (...answers: (readonly Answer[])[]): Label[] =>
  [...new Set(answers.flatMap((list) => [...new Set(list)]))].filter((answer) => answer !== UNKNOWN_LABEL);

export function metricsOf(
  truth: readonly Label[],
  predicted: readonly Answer[],
  classes: readonly Label[] = labelsAmong(truth, predicted),
): Metrics {
  const confusion = new Confusion(classes);
  for (let row = 0; row < truth.length; row++) confusion.add(truth[row], predicted[row]);
  return confusion.metrics();
}
