import { type Example, UNKNOWN_LABEL } from "../labels.ts";
import type { Result } from "../model/scoring/result.ts";

/** Keeps the wrong answers that a model was surest of. */
export class Mistakes {
  readonly worst: { readonly example: Example; readonly confidence: number }[] = [];
  private readonly most: number;

  constructor(most: number) {
    this.most = most;
  }

  consider(example: Example, { label, probabilities }: Result): void {
    if (label === example.label) return;
    const confidence = label === UNKNOWN_LABEL ? 0 : (probabilities[label] as number);
    const place = this.worst.findLastIndex((mistake) => mistake.confidence >= confidence) + 1;
    this.worst.splice(place, 0, { example, confidence });
    this.worst.splice(this.most);
  }
}
