import { combine, hashText } from "../tables/hash.ts";
import { NEGATIVE_EMOTICONS, POSITIVE_EMOTICONS } from "../text/emoticons.ts";
import { TermTable } from "../text/term-table.ts";
import { ALL_CAPS, ELONGATED, EMOTICON, HASHTAG, NEGATOR, PUNCTUATION } from "../text/tokens.ts";
import type { TextGroup } from "./feature-group.ts";
import type { ParsedTokens } from "./parsed-tokens.ts";

/** Gives the feature that a token counts toward, or 0. */
export type TokenFeature = (tokens: ParsedTokens, index: number) => number;

/** How many of a text's tokens have each feature. */
export function tokenCounts(name: string, featureOf: TokenFeature, value: number): TextGroup {
  return {
    name,
    scope: "text",
    emit(tokens, sink) {
      for (let index = 0; index < tokens.ownCount; index++) {
        const feature = featureOf(tokens, index);
        if (feature === 0) continue;
        sink.focus(index, index, 1);
        sink.add(feature, value);
      }
    },
  };
}

/** Whether the last token has each feature. */
export function lastToken(name: string, featureOf: TokenFeature, value: number): TextGroup {
  const last = hashText("last");
  return {
    name,
    scope: "text",
    emit(tokens, sink) {
      const index = tokens.ownCount - 1;
      const feature = index < 0 ? 0 : featureOf(tokens, index);
      sink.focus(index, index, 1);
      if (feature !== 0) sink.add(feature ^ last, value);
    },
  };
}

function flagged(flag: number, name: string): TokenFeature {
  const feature = hashText(name);
  return ({ flags }, index) => (flags[index] & flag ? feature : 0);
}

export const allCaps = flagged(ALL_CAPS, "all-caps");
export const elongated = flagged(ELONGATED, "elongation");
export const negator = flagged(NEGATOR, "negation");

export function ofKind(kind: number, name: string): TokenFeature {
  const feature = hashText(name);
  return ({ kinds }, index) => (kinds[index] === kind ? feature : 0);
}

export const hashtag = ofKind(HASHTAG, "hashtag");

const TAG = hashText("tag");
export const tagFeature = (tag: number): number => TAG + tag;
export const tag: TokenFeature = ({ tags }, index) => tagFeature(tags[index]);

const [EXCLAMATION, QUESTION, BOTH] = ["!", "?", "?!"].map((marks) => hashText(`punctuation ${marks}`));

/** Runs of exclamation marks, of question marks, and of both. */
export const punctuation: TokenFeature = ({ kinds, forms, offsets }, index) => {
  if (kinds[index] !== PUNCTUATION) return 0;
  if (forms[offsets[index]] === 0x21) return EXCLAMATION;
  if (forms[offsets[index]] !== 0x3f) return 0;
  return forms[offsets[index + 1] - 1] === 0x21 ? BOTH : QUESTION;
};

/** The same runs, with "!", "!!" and "!!!" told apart. The tokenizer shortens a longer run to three marks. */
export const punctuationSequence: TokenFeature = (tokens, index) => {
  const marks = punctuation(tokens, index);
  return marks === 0 ? 0 : combine(marks, tokens.hashes[index]);
};

/** Positive emoticons and negative ones. */
export function emoticons(): TokenFeature {
  const polarities = TermTable.of([
    ...POSITIVE_EMOTICONS.map((face) => [face, hashText("emoticon positive")] as const),
    ...NEGATIVE_EMOTICONS.map((face) => [face, hashText("emoticon negative")] as const),
  ]);
  return ({ kinds, hashes }, index) => (kinds[index] === EMOTICON ? polarities.get(hashes[index]) : 0);
}
