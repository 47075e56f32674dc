import { TOKEN_WEIGHTS } from "../../text/token-weights.ts";
import { LINK, MENTION } from "../../text/tokens.ts";
import type { Recipe } from "../feature-group.ts";
import { pathOf } from "../indexed-lexicon.ts";
import { negatedContexts } from "../negated-contexts.ts";
import { pooled, spanScores } from "../term/lexicon.ts";
import { affixes, stemNgrams } from "../term/ngrams.ts";
import { counted, lengths, letterCase, position, stopWords } from "../term/shape.ts";
import { areOnOneSide, context, onSide, TARGET } from "../term/sides.ts";
import { elongated, emoticons, negator, ofKind, punctuation, punctuationSequence } from "../token-counts.ts";
import { wordVectors } from "../word-vectors.ts";

const once = { once: true };

const parameters = {
  ...TOKEN_WEIGHTS,
  /**
   * Models of format 1 have revision 1. It counts negators and not negated contexts, reads "!!!" as "!", measures words
   * in bytes, and forms a bigram across the target.
   */
  revision: 2,
  /** The near context is this many tokens to each side. */
  reach: 4,
  nearContext: 0.5,
  wholeContext: 0.3,
  vectors: 2,
  targetLexicons: 1,
  contextLexicons: 3,
};

/** The sentiment of a phrase in its context: every feature of Kiritchenko et al. §5.2.2, for the target and for its context. */
export const term: Recipe<typeof parameters> = {
  parameters,
  groups: ({ lexicons, vectors }, scale) => {
    const isOld = scale.revision === 1;
    const negation = isOld ? negator : negatedContexts(areOnOneSide);
    const marks = isOld ? punctuation : punctuationSequence;
    return [
      ...[TARGET, context(scale.reach, scale.nearContext)].flatMap((side) => [
        onSide(side, "ngrams/words", stemNgrams({ joinsSides: isOld }), once),
        ...(vectors ? [onSide(side, "vector", pooled(wordVectors(vectors, scale.vectors)))] : []),
      ]),
      ...[TARGET, context(Infinity, scale.wholeContext)].flatMap((side) => [
        onSide(side, "ngrams/characters", affixes({ inBytes: isOld }), once),
        onSide(side, "stopwords", stopWords),
        onSide(side, "negation", counted(negation)),
        ...lexicons.map((lexicon) =>
          onSide(
            side,
            pathOf(lexicon),
            spanScores(lexicon, side === TARGET ? scale.targetLexicons : scale.contextLexicons),
          ),
        ),
        onSide(side, "encodings/case", letterCase),
        onSide(side, "encodings/emoticons", counted(emoticons())),
        onSide(side, "encodings/emphasis", counted(marks, elongated), once),
        onSide(side, "lengths", lengths({ inBytes: isOld })),
        onSide(side, "others", counted(ofKind(MENTION, "mention"), ofKind(LINK, "link")), once),
      ]),
      onSide(TARGET, "position", position),
    ];
  },
  needs: ["target", "vectors"],
  loss: "squared-hinge",
  costs: [0.003, 0.006, 0.012, 0.025, 0.05, 0.1, 0.3],
};
