/**
 * How many posts got each answer: the model's classes in order, then unknown. A report with labels goes on to the sum
 * of each class's probabilities, in whole millionths so that the order of adding cannot matter. Zeros at the end may be
 * left off.
 */
export type Tally = number[];

/** The model's answer on a post, or toward a target in it. */
export interface Judgement {
  /** A class's index, or the number of classes for unknown. */
  readonly winner: number;
  readonly probabilities: ArrayLike<number>;
}

const MILLION = 1e6;

export function count(tally: Tally, index: number, amount = 1): void {
  while (tally.length <= index) tally.push(0);
  tally[index] += amount;
}

/** `start` is where the tally starts, among several that lie end to end. */
export function countPost(tally: Tally, judgement: Judgement, withProbabilities: boolean, start = 0): void {
  const { winner, probabilities } = judgement;
  count(tally, start + winner);
  if (!withProbabilities || winner === probabilities.length) return;
  for (let k = 0; k < probabilities.length; k++)
    count(tally, start + probabilities.length + 1 + k, Math.round(MILLION * probabilities[k]));
}

/** Returns the total. A `sign` of -1 takes away. */
export function addTally(total: Tally, tally: Readonly<Tally>, sign = 1): Tally {
  for (let index = 0; index < tally.length; index++) count(total, index, sign * tally[index]);
  return total;
}

export const sumOf = (tallies: readonly Readonly<Tally>[]): Tally =>
  tallies.reduce((total: Tally, tally) => addTally(total, tally), []);

export const without = (whole: Readonly<Tally>, part: Readonly<Tally>): Tally => addTally([...whole], part, -1);

/** The posts that got a class. */
export const postsIn = (tally: Readonly<Tally>, classCount: number): number =>
  tally.slice(0, classCount).reduce((sum, posts) => sum + posts, 0);

export const probabilitySumsIn = (tally: Readonly<Tally>, classCount: number): number[] =>
  Array.from({ length: classCount }, (_, k) => (tally[classCount + 1 + k] ?? 0) / MILLION);

export function tallyAt<Key>(tallies: Map<Key, Tally>, key: Key): Tally {
  let tally = tallies.get(key);
  if (!tally) {
    tally = [];
    tallies.set(key, tally);
  }
  return tally;
}
