import { rules as english } from "../languages/rules/en.ts";
import type { LanguageRules } from "../languages/rules/rules.ts";
import { NEGATIVE_EMOTICONS, POSITIVE_EMOTICONS } from "../text/emoticons.ts";

export const LABEL_SOURCES = ["column", "emoticons+emoji", "emoticons", "emoji", "hashtags"] as const;
export type LabelSource = (typeof LABEL_SOURCES)[number];

/** The classes of a sentiment lexicon. */
export const SIDES = ["positive", "negative"] as const;

/** For each class, the tokens whose presence gives a post that label. */
export type Seeds = Readonly<Record<string, readonly string[]>>;

export const hashtagSeeds = ({ seeds }: LanguageRules): Seeds =>
  Object.fromEntries(SIDES.map((side) => [side, seeds[side].map((word) => `#${word}`)]));

const emoticons = { positive: POSITIVE_EMOTICONS, negative: NEGATIVE_EMOTICONS };

// Tears of joy and loud crying are left out: people use both for either feeling.
const emoji = {
  positive: [..."😀😃😄😁😊☺😍🥰😘😚😙😻🤩🥳🤗😇😋😎❤♥💕💖💗💓💞💘💙💚💛💜🧡🤍👍👏🙌🎉🎊"],
  negative: [..."😞😔😟😕🙁☹😣😖😢😥😰😨😓😿😠😡🤬😤😒🙄😑👿💔👎🤢🤮🖕"],
};

export const DEFAULT_SEEDS = {
  "emoticons+emoji": {
    positive: [...emoticons.positive, ...emoji.positive],
    negative: [...emoticons.negative, ...emoji.negative],
  },
  emoticons,
  emoji,
  hashtags: hashtagSeeds(english),
} as const satisfies Record<string, Seeds>;
