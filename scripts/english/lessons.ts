import type { Lesson } from "../../shared/context/trainer.ts";
import { Extractor } from "../../shared/features/extractor.ts";
import { context } from "../../shared/features/recipes/context.ts";
import type { Resources } from "../../shared/features/resources.ts";
import { type Example, LABELS, type Sentiment } from "../../shared/labels.ts";
import { biasesFor } from "../../shared/model/training/context-lessons.ts";
import { idsIn } from "../../shared/text/tokens.ts";

export interface SourcedLesson extends Lesson {
  readonly source?: string;
}

export function idReader(resources: Resources): (text: string) => Int32Array {
  const extractor = new Extractor(context, resources);
  return (text) => idsIn(extractor.read(text));
}

/** Each named source is given a bias of its own. A text that stands under several labels in a row becomes one lesson. */
export function lessonsOf(examples: readonly Example[], resources: Resources): SourcedLesson[] {
  const read = idReader(resources);
  const givenFor = biasesFor(examples);
  const merged: { text: string; source?: string; weights: number[] }[] = [];
  for (const { text, source, label, weight = 1 } of examples) {
    if (merged.at(-1)?.text !== text) merged.push({ text, source, weights: LABELS.map(() => 0) });
    merged[merged.length - 1].weights[LABELS.indexOf(label as Sentiment)] += weight;
  }
  return merged.map(({ text, source, weights }) => {
    const weight = weights.reduce((sum, each) => sum + each);
    return { ids: read(text), given: givenFor(source), chances: weights.map((each) => each / weight), weight, source };
  });
}
