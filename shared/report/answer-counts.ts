/** How many posts got each answer: the model's classes in order, then unknown. Zeros at the end may be left off. */
export type AnswerCounts = number[];

export function count(tally: AnswerCounts, winner: number, posts = 1): void {
  while (tally.length <= winner) tally.push(0);
  tally[winner] += posts;
}

export function addCounts(total: AnswerCounts, tally: Readonly<AnswerCounts>): void {
  for (let winner = 0; winner < tally.length; winner++) count(total, winner, tally[winner]);
}

export function countsAt<Key>(tallies: Map<Key, AnswerCounts>, key: Key): AnswerCounts {
  let tally = tallies.get(key);
  if (!tally) {
    tally = [];
    tallies.set(key, tally);
  }
  return tally;
}
