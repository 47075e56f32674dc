import { TOKEN_WEIGHTS } from "../../text/token-weights.ts";
import { LINK, MENTION, NUMBER } from "../../text/tokens.ts";
import type { Recipe } from "../feature-group.ts";
import { pathOf } from "../indexed-lexicon.ts";
import { modifiers, senses } from "../term/context.ts";
import { pooled, spanScores, strengths } from "../term/lexicon.ts";
import { stemNgrams } from "../term/ngrams.ts";
import { counted, properName, stopWords } from "../term/shape.ts";
import { blindTo, context, onSide, TARGET } from "../term/sides.ts";
import { elongated, emoticons, negator, ofKind, punctuation } from "../token-counts.ts";
import { wordVectors } from "../word-vectors.ts";

const once = { once: true };

const parameters = {
  ...TOKEN_WEIGHTS,
  /** A negator acts on this many words, where other recipes let it run to the end of the clause. */
  negationReach: 2,
  vectors: 2,
  lexicons: 1,
  strengths: 0.5,
  /** How many tokens before a word count as its modifiers. */
  reach: 2,
  modifiers: 2,
  senses: 2,
};

/** The sentiment that a phrase itself expresses, which may be none. Its context counts only where it acts on the phrase. */
export const phrase: Recipe<typeof parameters> = {
  parameters,
  groups: ({ lexicons, vectors, blind }, scale) => {
    const target = blindTo(blind, TARGET);
    const manual = lexicons.filter(({ isManual }) => isManual);
    const kinds = [ofKind(MENTION, "mention"), ofKind(LINK, "link"), ofKind(NUMBER, "number")];
    return [
      onSide(target, "ngrams/words", stemNgrams(), once),
      ...(vectors ? [onSide(target, "vector", pooled(wordVectors(vectors, scale.vectors)))] : []),
      ...lexicons.flatMap((lexicon) => [
        onSide(target, `${pathOf(lexicon)}/sums`, spanScores(lexicon, scale.lexicons)),
        onSide(target, `${pathOf(lexicon)}/strengths`, strengths(lexicon, scale.strengths)),
      ]),
      onSide(target, "stopwords", stopWords),
      onSide(target, "negation", counted(negator)),
      onSide(target, "encodings/emoticons", counted(emoticons())),
      onSide(target, "encodings/emphasis", counted(punctuation, elongated), once),
      onSide(target, "others", counted(...kinds), once),
      onSide(target, "modifiers", modifiers(manual, scale.reach, scale.modifiers, blind)),
      onSide(TARGET, "name", properName),
      onSide(context(Infinity, scale.senses), "senses", senses(manual)),
    ];
  },
  needs: ["target", "vectors", "blind"],
  hasEqualShares: true,
  mostFeatures: 40_000,
  loss: "logistic",
  costs: [0.03, 0.1, 0.3, 1],
};
