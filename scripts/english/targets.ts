import { fit, type Schedule } from "../../shared/context/fit.ts";
import { newLayer, PARTS, withGiven } from "../../shared/context/layer.ts";
import { newNetwork } from "../../shared/context/network.ts";
import { withOwnNumbers } from "../../shared/context/own-numbers.ts";
import type { Lesson } from "../../shared/context/trainer.ts";
import { LABELS, type Sentiment } from "../../shared/labels.ts";
import { Random } from "../../shared/learn/random.ts";
import { classifierOf } from "../../shared/model/classifier.ts";
import type { ModelData, TargetHead } from "../../shared/model/format/model-data.ts";
import { TargetList } from "../../shared/model/targets/target-list.ts";
import { nounOf, type Span, TARGET_CLASS_COUNT, TargetReader } from "../../shared/model/targets/target-scorer.ts";
import type { Progress } from "../../shared/progress.ts";
import { COMMON_WORDS } from "../../shared/text/common-words.ts";
import { dataLines } from "../data-folder.ts";
import { type MarkedSentence, writtenTargets } from "./model-labelled.ts";

const X = JSON.parse(process.env.X ?? "{}");

export interface TargetRow {
  readonly text: string;
  readonly mentions: readonly Span[];
  readonly others: readonly Span[];
  readonly label: string;
}

export interface TargetSource {
  readonly weight: number;
  readonly isReviews?: boolean;
  readonly neutral?: number;
  readonly asWhole?: number;
  readonly rows: readonly TargetRow[];
}

export function rowsIn(...names: string[]): TargetRow[] {
  return names
    .flatMap((name) => dataLines(`targets/${name}`).slice(1))
    .map((line) => {
      const [, label, text, target] = line.split("\t");
      return { text, label, mentions: new TargetList([target]).mentionsIn(text), others: [] };
    });
}

/** A user may name the other targets too, so every second sentence has them masked. */
export function rowsOf(sentences: readonly MarkedSentence[]): TargetRow[] {
  return sentences.flatMap(({ text, marks }, nth) =>
    marks.map((mark) => ({
      text,
      label: mark.label,
      mentions: [mark],
      others: nth % 2 === 0 ? [] : marks.filter((other) => other !== mark),
    })),
  );
}

export function targetSources(): Record<string, TargetSource> {
  return {
    mams: { isReviews: true, weight: 1, rows: rowsIn("mams-term-train.tsv.gz") },
    restaurants: { isReviews: true, weight: 1, rows: rowsIn("restaurants2014-train.tsv") },
    laptops: { isReviews: true, weight: 1, rows: rowsIn("laptops2014-train.tsv") },
    news: { weight: 1, rows: rowsIn("newsmtsc-train.tsv.gz") },
    tweets: { weight: 1, rows: rowsIn("twitter2015-train.tsv", "twitter2017-train.tsv") },
    dong: { weight: X.dong ?? 0.5, asWhole: X.daw ?? 0, rows: rowsIn("dong2014-train.tsv.gz") },
    semeval: {
      weight: X.sem ?? 0.4,
      neutral: X.sn ?? 0.55,
      asWhole: X.aw ?? 0.55,
      rows: rowsIn("semeval-2016-train-c.tsv.gz", "semeval-2016-dev-c.tsv", "semeval-2016-test-c.tsv.gz"),
    },
    written: { isReviews: true, weight: X.written ?? 0.7, rows: rowsOf(writtenTargets()) },
  };
}

/** Positive and negative rows weigh the same, and the neutral ones' share is brought half way to a third. */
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

const SEEDS = X.seeds ?? [1, 2, 3];
const [LANES, OWN_WORDS] = [X.lanes ?? 64, X.most ?? 3000];
/** How much of the whole text's logits a layer starts with. */
const WHOLE_SHARE = X.whole ?? 0.6;
const SCHEDULE: Schedule = {
  passes: X.passes ?? 6,
  batchSize: X.batch ?? 128,
  rates: { network: X.rate ?? 0.005, own: X.own ?? 0.0015, readout: X.rate ?? 0.005 },
  decay: X.decay ?? 0.05,
  noise: { words: X.words ?? 0.1, inputs: X.inputs ?? 0.1, hidden: X.hidden ?? 0.1, pooled: X.pooled ?? 0.1 },
};

const LEAST_ASPECT_ROWS = X.asp ?? 6;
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
  const reader = new TargetReader(data, classifierOf(data), aspects);
  const lessons = sources.flatMap((source) => lessonsOf(source, reader));
  const layers = SEEDS.map((seed: number) => {
    const random = new Random(seed);
    const network = withOwnNumbers(newNetwork(resources, random, LANES, X.H), resources, lessons, OWN_WORDS);
    const layer = withGiven(newLayer(network, TARGET_CLASS_COUNT, random, PARTS.focused), lessons[0].given.length);
    for (const k of LABELS.keys()) layer.direct[(1 + k) * TARGET_CLASS_COUNT + k] = WHOLE_SHARE;
    return fit(layer, resources, lessons, SCHEDULE, seed, (share) => onProgress(`Targets ${seed}`, share));
  });
  return { layers, aspects };
}
