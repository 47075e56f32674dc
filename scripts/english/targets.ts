import { fit, type Schedule } from "../../shared/context/fit.ts";
import { newLayer, PARTS, withGiven } from "../../shared/context/layer.ts";
import { newNetwork } from "../../shared/context/network.ts";
import { withOwnNumbers } from "../../shared/context/own-numbers.ts";
import type { Lesson } from "../../shared/context/trainer.ts";
import { LABELS, type Sentiment } from "../../shared/labels.ts";
import { COMMON_WORDS } from "../../shared/languages/common-words.ts";
import { Random } from "../../shared/learn/random.ts";
import { scorerOf } from "../../shared/model/classifier.ts";
import type { ModelData, TargetHead } from "../../shared/model/format/model-data.ts";
import { TargetList } from "../../shared/model/targets/target-list.ts";
import { nounOf, type Span, TARGET_CLASS_COUNT, TargetReader } from "../../shared/model/targets/target-scorer.ts";
import type { Progress } from "../../shared/progress.ts";
import { dataLines } from "../data-folder.ts";
import { type MarkedSentence, writtenTargets } from "./model-labelled.ts";

interface TargetRow {
  readonly text: string;
  readonly mentions: readonly Span[];
  readonly others: readonly Span[];
  readonly label: string;
}

export interface TargetSource {
  readonly rows: readonly TargetRow[];
  readonly weight: number;
  /** Whether its targets are mostly common nouns. */
  readonly isReviews?: boolean;
  /** The share of its weight that its neutral rows get. By default it is half way from their own to a third. */
  readonly neutral?: number;
  /** How much of each label is to be left to the whole text's answer. */
  readonly asWhole?: number;
}

function rowsIn(...names: string[]): TargetRow[] {
  return names
    .flatMap((name) => dataLines(`targets/${name}`).slice(1))
    .map((line) => {
      const [, label, text, target] = line.split("\t");
      return { text, label, mentions: new TargetList([target]).mentionsIn(text), others: [] };
    });
}

/** A user may name the other targets too, so every second sentence has them masked. */
function rowsOf(sentences: readonly MarkedSentence[]): TargetRow[] {
  return sentences.flatMap(({ text, marks }, nth) =>
    marks.map((mark) => ({
      text,
      label: mark.label,
      mentions: [mark],
      others: nth % 2 === 0 ? [] : marks.filter((other) => other !== mark),
    })),
  );
}

export function targetSources(): TargetSource[] {
  const topics = ["train-c.tsv.gz", "dev-c.tsv", "devtest-c.tsv", "test-c.tsv.gz"].map(
    (part) => `semeval-2016-${part}`,
  );
  return [
    { rows: rowsIn("mams-term-train.tsv.gz"), weight: 1, isReviews: true },
    { rows: rowsIn("restaurants2014-train.tsv"), weight: 2, isReviews: true },
    { rows: rowsIn("laptops2014-train.tsv"), weight: 1, isReviews: true },
    { rows: rowsOf(writtenTargets("targets")), weight: 0.7, isReviews: true },
    { rows: rowsOf(writtenTargets("targets-news")), weight: 0.5 },
    { rows: rowsIn("newsmtsc-train.tsv.gz"), weight: 1.3 },
    { rows: rowsIn("twitter2015-train.tsv", "twitter2017-train.tsv"), weight: 2 },
    { rows: rowsIn("dong2014-train.tsv.gz"), weight: 0.5 },
    // A tweet on one topic says of it what it says as a whole, and the whole text's layer has learned from far more.
    { rows: rowsIn(...topics), weight: 0.55, neutral: 0.55, asWhole: 0.55 },
  ];
}

/** Positive and negative rows weigh the same. */
function lessonsOf({ weight, rows, asWhole = 0, neutral }: TargetSource, reader: TargetReader): Lesson[] {
  const shares = LABELS.map((label) => rows.filter((row) => row.label === label).length / rows.length);
  neutral ??= (shares[2] + 1 / 3) / 2;
  const wanted = [(1 - neutral) / 2, (1 - neutral) / 2, neutral];
  return rows.flatMap(({ text, mentions, others, label }) => {
    const k = LABELS.indexOf(label as Sentiment);
    const chances = [...LABELS.map((each) => (each === label ? 1 - asWhole : 0)), asWhole];
    return reader
      .passagesOf(text, mentions, others)
      .map((passage, _, all) => ({ ...passage, chances, weight: (weight * wanted[k]) / shares[k] / all.length }));
  });
}

const SEEDS = [1, 2, 3, 4];
const [LANES, OWN_WORDS] = [64, 3000];
/** How much of the whole text's logits a layer starts with. */
const WHOLE_SHARE = 0.6;
const SCHEDULE: Schedule = {
  passes: 6,
  batchSize: 128,
  rates: { network: 0.005, own: 0.0015, bare: 0.0015, readout: 0.005 },
  decay: 0.05,
  noise: { words: 0.1, inputs: 0.1, hidden: 0.1, pooled: 0.1 },
};

const LEAST_ASPECT_ROWS = 6;
const LEAST_LOWER_CASE = 0.7;

/** The ordinary words that are often the target in reviews, and mostly written in lower case. */
function aspectsIn(rows: readonly TargetRow[]): string[] {
  const spellings = new Map<string, string[]>();
  for (const { text, mentions } of rows) {
    for (const mention of mentions.map(({ from, to }) => text.slice(from, to)))
      spellings.set(nounOf(mention), [...(spellings.get(nounOf(mention)) ?? []), mention]);
  }
  const ordinary = new Set(COMMON_WORDS);
  const isAspect = ([noun, all]: [string, string[]]): boolean =>
    ordinary.has(noun) &&
    all.length >= LEAST_ASPECT_ROWS &&
    all.filter((each) => each.endsWith(noun)).length >= LEAST_LOWER_CASE * all.length;
  return [...spellings].filter(isAspect).map(([noun]) => noun);
}

export function trainTargets(data: ModelData, sources: readonly TargetSource[], onProgress: Progress): TargetHead {
  const { resources } = data;
  const aspects = aspectsIn(sources.flatMap(({ rows, isReviews }) => (isReviews ? rows : [])));
  const reader = new TargetReader(scorerOf(data), aspects);
  const lessons = sources.flatMap((source) => lessonsOf(source, reader));
  const layers = SEEDS.map((seed) => {
    const random = new Random(seed);
    const network = withOwnNumbers(newNetwork(resources, random, LANES), resources, lessons, OWN_WORDS);
    const layer = withGiven(newLayer(network, TARGET_CLASS_COUNT, random, PARTS.focused), lessons[0].given.length);
    for (const k of LABELS.keys()) layer.direct[(1 + k) * TARGET_CLASS_COUNT + k] = WHOLE_SHARE;
    return fit(layer, resources, lessons, SCHEDULE, seed, (share) => onProgress(`Targets ${seed}`, share));
  });
  return { layers, aspects };
}
