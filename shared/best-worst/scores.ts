import { mean, sampleCorrelation } from "simple-statistics";
import { Random } from "../learn/random.ts";
import { spearman } from "../metrics/ranks.ts";

/** One person's answer to one tuple. */
export interface Judgement {
  readonly items: readonly string[];
  readonly best: string;
  readonly worst: string;
}

export interface ItemScore {
  readonly term: string;
  /** The share of its appearances as best, less the share as worst: from -1 to 1. */
  readonly score: number;
  readonly best: number;
  readonly worst: number;
  readonly appearances: number;
}

/** How well the scores from two halves of the judgements agree, on average. */
export interface Reliability {
  readonly spearman: number;
  readonly pearson: number;
  /** Between an item's two scores. */
  readonly meanDifference: number;
}

/** The judgements with their items numbered, so that they are quick to count again and again. */
class Ballots {
  readonly terms: string[];
  readonly ballots: { items: number[]; best: number; worst: number }[];

  constructor(judgements: readonly Judgement[]) {
    const ids = new Map<string, number>();
    const idOf = (term: string): number => ids.get(term) ?? ids.set(term, ids.size).size - 1;
    this.ballots = judgements.map(({ items, best, worst }) => ({
      items: items.map(idOf),
      best: idOf(best),
      worst: idOf(worst),
    }));
    this.terms = [...ids.keys()];
  }

  /** By item. */
  count(chosen: Iterable<number>): Record<"best" | "worst" | "appearances", Int32Array> {
    const [best, worst, appearances] = [0, 1, 2].map(() => new Int32Array(this.terms.length));
    for (const index of chosen) {
      const ballot = this.ballots[index];
      for (const item of ballot.items) appearances[item]++;
      best[ballot.best]++;
      worst[ballot.worst]++;
    }
    return { best, worst, appearances };
  }

  /** Of the items that are in the chosen ballots. */
  scores(chosen: Iterable<number>): number[] {
    const { best, worst, appearances } = this.count(chosen);
    const scores: number[] = [];
    for (let id = 0; id < appearances.length; id++) {
      if (appearances[id] > 0) scores.push((best[id] - worst[id]) / appearances[id]);
    }
    return scores;
  }
}

/** The counting procedure (Orme 2009; Kiritchenko et al. §6.1.2). The highest score comes first. */
export function scoreItems(judgements: readonly Judgement[]): ItemScore[] {
  const counter = new Ballots(judgements);
  const { best, worst, appearances } = counter.count(judgements.keys());
  return counter.terms
    .map((term, id) => ({
      term,
      score: (best[id] - worst[id]) / appearances[id],
      best: best[id],
      worst: worst[id],
      appearances: appearances[id],
    }))
    .sort((a, b) => b.score - a.score);
}

const TRIALS = 100;

/** Splits each tuple's answers in two at random. Undefined unless some tuple was answered twice. */
export function splitHalfReliability(judgements: readonly Judgement[], seed: number): Reliability | undefined {
  const counter = new Ballots(judgements);
  const byTuple = new Map<string, number[]>();
  for (const [index, { items }] of counter.ballots.entries()) {
    const key = items.toSorted().join();
    (byTuple.get(key) ?? byTuple.set(key, []).get(key))?.push(index);
  }
  const groups = [...byTuple.values()].filter(({ length }) => length > 1).map((group) => Int32Array.from(group));
  if (groups.length === 0) return undefined;

  const random = new Random(seed);
  const trials = Array.from({ length: TRIALS }, () => {
    const halves: number[][] = [[], []];
    for (const group of groups) {
      random.shuffle(group);
      // Either half may get the odd answer.
      let side = random.below(2);
      for (const index of group) halves[side++ % 2].push(index);
    }
    const [first, second] = halves.map((half) => counter.scores(half));
    return {
      spearman: spearman(first, second),
      pearson: sampleCorrelation(first, second),
      meanDifference: mean(first.map((score, at) => Math.abs(score - second[at]))),
    };
  });
  const average = (measure: keyof Reliability): number => mean(trials.map((trial) => trial[measure]));
  return { spearman: average("spearman"), pearson: average("pearson"), meanDifference: average("meanDifference") };
}
