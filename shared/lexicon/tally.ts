import { quote } from "../errors.ts";

/** What became of a corpus's posts, and the token totals that scores divide by. Tallies add up. */
export interface Tally {
  positive: number;
  negative: number;
  neutral: number;
  /** Had no seed, or no label. */
  unlabelled: number;
  /** Had seeds of two classes. */
  mixed: number;
  retweets: number;
  notEnglish: number;
  unreadable: number;
  /** A word that a post repeats is one token here. */
  positiveTokens: number;
  negativeTokens: number;
  /** The user's own classes are counted here, and the positive and negative figures stay 0. */
  classes?: ClassTally[];
}

export interface ClassTally {
  readonly name: string;
  posts: number;
  tokens: number;
}

export function emptyTally(classes?: readonly string[]): Tally {
  return {
    positive: 0,
    negative: 0,
    neutral: 0,
    unlabelled: 0,
    mixed: 0,
    retweets: 0,
    notEnglish: 0,
    unreadable: 0,
    positiveTokens: 0,
    negativeTokens: 0,
    ...(classes && { classes: classes.map((name) => ({ name, posts: 0, tokens: 0 })) }),
  };
}

export function addPost(tally: Tally, classIndex: number, tokens: number): void {
  if (tally.classes) {
    tally.classes[classIndex].posts++;
    tally.classes[classIndex].tokens += tokens;
  } else if (classIndex === 0) {
    tally.positive++;
    tally.positiveTokens += tokens;
  } else {
    tally.negative++;
    tally.negativeTokens += tokens;
  }
}

/** The tallies must be of the same classes. */
export function sumTallies(tallies: readonly Tally[]): Tally {
  const sum = emptyTally(tallies[0]?.classes?.map(({ name }) => name));
  const figures = Object.keys(emptyTally()) as Exclude<keyof Tally, "classes">[];
  for (const tally of tallies) {
    for (const key of figures) sum[key] += tally[key];
    for (const [index, total] of sum.classes?.entries() ?? []) {
      total.posts += tally.classes?.[index].posts ?? 0;
      total.tokens += tally.classes?.[index].tokens ?? 0;
    }
  }
  return sum;
}

/** The tally of one class's lexicon, in which that class is positive and all the others are negative. */
export function tallyAgainstRest({ classes = [], ...figures }: Tally, own: ClassTally): Tally {
  const rest = (key: "posts" | "tokens"): number => classes.reduce((sum, each) => sum + each[key], 0) - own[key];
  return {
    ...figures,
    positive: own.posts,
    negative: rest("posts"),
    positiveTokens: own.tokens,
    negativeTokens: rest("tokens"),
  };
}

const DROPPED = {
  neutral: "neutral",
  unlabelled: "with no seed or label",
  mixed: "with both polarities",
  retweets: "retweets",
  notEnglish: "not English",
  unreadable: "unreadable",
} as const;

export function describeTally(tally: Tally): string {
  const reasons = tally.classes ? { ...DROPPED, mixed: "with seeds of two classes" } : DROPPED;
  const dropped = (Object.keys(reasons) as (keyof typeof DROPPED)[])
    .filter((key) => tally[key] > 0)
    .map((key) => `${tally[key]} ${reasons[key]}`);
  const counts = tally.classes?.map(({ name, posts }) => `${posts} ${quote(name)}`) ?? [
    `${tally.positive} positive`,
    `${tally.negative} negative`,
  ];
  const kept = `${counts.slice(0, -1).join(", ")} and ${counts.at(-1)} posts`;
  return dropped.length > 0 ? `${kept} (dropped: ${dropped.join(", ")})` : kept;
}
