import { InputError, option } from "../errors.ts";
import { Random } from "../learn/random.ts";

const TUPLE_SIZE = 4;

const keyOf = (tuple: readonly number[]): string => tuple.toSorted((a, b) => a - b).join();

/**
 * Random sets of four different items (Kiritchenko et al. §6.1.2). No set occurs twice, and no item occurs
 * in two more sets than another. By default there are two sets for each item, or all that there can be.
 */
export function makeTuples(items: readonly string[], seed: number, wanted?: number): string[][] {
  const distinct = [...new Set(items)];
  const { length } = distinct;
  if (length < TUPLE_SIZE)
    throw new InputError(`A tuple needs four different items, and there are ${length}. Add more.`);
  const [least, most] = [Math.ceil(length / TUPLE_SIZE), (length * (length - 1) * (length - 2) * (length - 3)) / 24];
  const count = wanted ?? Math.min(2 * length, most);
  if (count < least || count > most) {
    throw new InputError(
      `${length} items make from ${least} to ${most} tuples, not ${count}. Change ${option("count")}.`,
    );
  }
  const tuples = deal(length, count, new Random(seed));
  balance(tuples, length);
  return tuples.map((tuple) => tuple.map((item) => distinct[item]));
}

/** Deals from a deck that is shuffled whenever it runs out, which leaves the items all but balanced. */
function deal(itemCount: number, count: number, random: Random): number[][] {
  const deck = Int32Array.from({ length: itemCount }, (_, item) => item);
  const tuples = new Map<string, number[]>();
  const hand = new Set<number>();
  for (let drawn = 0; tuples.size < count; drawn++) {
    if (drawn % itemCount === 0) random.shuffle(deck);
    if (hand.add(deck[drawn % itemCount]).size < TUPLE_SIZE) continue;
    tuples.set(keyOf([...hand]), [...hand]);
    hand.clear();
  }
  return [...tuples.values()];
}

/** Swaps the rarest item in for the commonest. That one is in more tuples, so some swap always makes a new tuple. */
function balance(tuples: number[][], itemCount: number): void {
  const keys = new Set(tuples.map(keyOf));
  const uses = new Int32Array(itemCount);
  for (const item of tuples.flat()) uses[item]++;
  while (true) {
    const commonest = uses.indexOf(uses.reduce((a, b) => Math.max(a, b)));
    const rarest = uses.indexOf(uses.reduce((a, b) => Math.min(a, b)));
    if (uses[commonest] - uses[rarest] <= 1) return;
    const swapped = (tuple: number[]): number[] => tuple.with(tuple.indexOf(commonest), rarest);
    const at = tuples.findIndex(
      (tuple) => tuple.includes(commonest) && !tuple.includes(rarest) && !keys.has(keyOf(swapped(tuple))),
    );
    keys.delete(keyOf(tuples[at]));
    tuples[at] = swapped(tuples[at]);
    keys.add(keyOf(tuples[at]));
    uses[commonest]--;
    uses[rarest]++;
  }
}
