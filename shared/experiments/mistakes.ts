import { type Example, UNKNOWN_LABEL } from "../labels.ts";
import type { Opinion } from "../model/scoring/result.ts";

/** Keeps the wrong answers that a model was surest of. */
export class Mistakes<Row extends Example = Example> {
  readonly worst: { readonly example: Row; readonly confidence: number }[] = [];
  private readonly most: number;

  constructor(most: number) {
    this.most = most;
  }

  consider(example: Row, { label, probabilities }: Opinion): void {
    if (label === example.label) return;
    const confidence = label === UNKNOWN_LABEL ? 0 : (probabilities[label] as number);
    const place = this.worst.findLastIndex((mistake) => mistake.confidence >= confidence) + 1;
    this.worst.splice(place, 0, { example, confidence });
    this.worst.splice(this.most);
  }
}
