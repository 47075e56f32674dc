import {
  bestClass,
  Features,
  Perceptron,
  type PerceptronSettings,
  PerceptronTrainer,
  type StoredPerceptron,
} from "../learn/perceptron.ts";
import { withCapacity } from "../tables/grow.ts";
import type { StoredTable } from "../tables/perfect-table.ts";
import type { Tokens } from "../text/tokens.ts";
import { clusterOf, guessOf, likeliestTag, likeliestTwo, PADDING, WordReader, type Words } from "./words.ts";

/** CMU's tags for tweets (Gimpel et al. 2011). docs/syntax.md says what each means. */
export const TAGS: readonly string[] = [..."NO^SZVLMAR!DP&TXY#@~UE$,G"];

export interface StoredTagger {
  /** Each known word's profile, by its hash. */
  readonly profiles: StoredTable;
  readonly perceptron: StoredPerceptron;
}

/** Tags from left to right, each word by its own features, its neighbours' and the two tags before it. */
export class Tagger {
  private readonly reader: WordReader;
  private readonly perceptron: Perceptron;
  private readonly features = new Features();
  private tags = new Uint8Array(256);

  constructor({ profiles, perceptron }: StoredTagger) {
    this.reader = new WordReader(profiles);
    this.perceptron = new Perceptron(perceptron);
  }

  /** An index into TAGS for each of the text's own tokens. The array is reused, and may be longer than the text. */
  tag(tokens: Tokens): Uint8Array {
    return this.tagWords(this.reader.read(tokens));
  }

  tagWords(words: Words): Uint8Array {
    this.tags = withCapacity(this.tags, words.count);
    const { tags, features, perceptron } = this;
    for (let index = 0; index < words.count; index++) {
      tags[index] = bestClass(perceptron.score(describe(words, tags, index, features)));
    }
    return tags;
  }
}

export interface TaggedWords {
  readonly words: Words;
  readonly tags: Uint8Array;
}

export function trainTagger(
  texts: readonly TaggedWords[],
  tagCount: number,
  settings: PerceptronSettings,
): StoredPerceptron {
  const trainer = new PerceptronTrainer(tagCount, settings);
  const features = new Features();
  let chosen = new Uint8Array(256);
  for (const { words, tags } of trainer.schedule(texts)) {
    chosen = withCapacity(chosen, words.count);
    // It reads its own earlier choices, as it will have to when in use.
    for (let index = 0; index < words.count; index++) {
      chosen[index] = trainer.learn(describe(words, chosen, index, features), tags[index]);
    }
  }
  return trainer.finish();
}

function describe(words: Words, tags: Uint8Array, index: number, features: Features): Features {
  const { forms, shapes, profiles, beginnings, endings } = words;
  const at = index + PADDING;
  const last = index > 0 ? tags[index - 1] : -1;
  const lastButOne = index > 1 ? tags[index - 2] : -1;
  const form = forms[at];
  const profile = profiles[at];
  const next = profiles[at + 1];
  features.clear();

  features.add(form);
  features.add(shapes[at], likeliestTag(profile));
  features.add(beginnings[at]);
  features.add(endings[at] & 0xffff);
  features.add(endings[at] & 0xffffff);
  features.add(guessOf(profile, 0));
  features.add(guessOf(profile, 1));
  features.add(guessOf(profile, 2));
  features.add(clusterOf(profile));

  features.add(last, lastButOne);
  features.add(last, form);
  features.add(last, likeliestTwo(profile));
  features.add(last, likeliestTag(next));
  features.add(forms[at - 1]);
  features.add(forms[at + 1]);
  features.add(likeliestTwo(next));
  features.add(likeliestTag(next), likeliestTag(profiles[at + 2]));
  features.add(form, likeliestTag(next));
  features.add(shapes[at - 1], shapes[at], shapes[at + 1]);
  return features;
}
