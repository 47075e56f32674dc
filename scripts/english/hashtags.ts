import type { Resources } from "../../shared/features/resources.ts";
import type { Lexicon } from "../../shared/lexicon/lexicon.ts";
import { TextReader } from "../../shared/text/text-reader.ts";
import { AFFIRMATIVE } from "../../shared/text/tokens.ts";
import { wordsOf } from "../../shared/text/vocabulary.ts";

const NEGATED_SHARE = -0.5;

/** A hashtag that the vocabulary has is not split in scoring, so here it gets the sum of its words' scores. */
export function withHashtags(lexicon: Lexicon, { language, vocabulary }: Resources): Lexicon {
  const scores = new Map(lexicon.entries.map(({ term, score }) => [term, score]));
  const reader = new TextReader(language, vocabulary, true);
  const hashtags = wordsOf(vocabulary)
    .filter((word) => word.startsWith("#"))
    .map((term) => {
      reader.tokenizer.tokenize(term);
      const tokens = reader.analyse();
      let score = 0;
      for (let part = tokens.ownCount; part < tokens.count; part++) {
        score += (scores.get(tokens.form(part)) ?? 0) * (tokens.contexts[part] === AFFIRMATIVE ? 1 : NEGATED_SHARE);
      }
      return { term, score };
    });
  return { ...lexicon, entries: [...lexicon.entries, ...hashtags.filter(({ score }) => score !== 0)] };
}
