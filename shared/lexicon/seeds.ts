import { NEGATIVE_EMOTICONS, POSITIVE_EMOTICONS } from "../text/emoticons.ts";

export const LABEL_SOURCES = ["column", "emoticons+emoji", "emoticons", "emoji", "hashtags"] as const;
export type LabelSource = (typeof LABEL_SOURCES)[number];

/** The classes of a sentiment lexicon. */
export const SIDES = ["positive", "negative"] as const;

/** For each class, the tokens whose presence gives a post that label. */
export type Seeds = Readonly<Record<string, readonly string[]>>;

const hashtags = (words: string): string[] =>
  words
    .trim()
    .split(/\s+/)
    .map((word) => `#${word}`);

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
  hashtags: {
    positive: hashtags(`
      amazing awesome beautiful best blessed brilliant delighted excellent excited fantastic fun glad good
      grateful great happiness happy joy love lovely loveit perfect proud smile thankful thrilled win wonderful yay
    `),
    negative: hashtags(`
      anger angry annoyed annoying awful bad depressed disappointed disgust disgusted disgusting fail fear fml
      frustrated furious gross hate heartbroken horrible lonely miserable sad sadness scared stressed terrible
      ugh unhappy upset worst
    `),
  },
} as const satisfies Record<string, Seeds>;
