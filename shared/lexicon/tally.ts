/** What became of a corpus's posts, and the token totals that scores divide by. Tallies add up. */
export interface Tally {
  positive: number;
  negative: number;
  neutral: number;
  /** Had no seed, or no label. */
  unlabelled: number;
  /** Had seeds of both polarities. */
  mixed: number;
  retweets: number;
  notEnglish: number;
  unreadable: number;
  /** A word that a post repeats is one token here. */
  positiveTokens: number;
  negativeTokens: number;
}

export function emptyTally(): Tally {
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
  };
}

export function sumTallies(tallies: Iterable<Tally>): Tally {
  const sum = emptyTally();
  for (const tally of tallies) for (const key of Object.keys(sum) as (keyof Tally)[]) sum[key] += tally[key];
  return sum;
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
  const dropped = (Object.keys(DROPPED) as (keyof typeof DROPPED)[])
    .filter((key) => tally[key] > 0)
    .map((key) => `${tally[key]} ${DROPPED[key]}`);
  const kept = `${tally.positive} positive and ${tally.negative} negative posts`;
  return dropped.length > 0 ? `${kept} (dropped: ${dropped.join(", ")})` : kept;
}
