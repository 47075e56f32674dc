import { fit, type Schedule } from "../../shared/context/fit.ts";
import { type Layer, newLayer, PARTS } from "../../shared/context/layer.ts";
import { newNetwork } from "../../shared/context/network.ts";
import { withOwnNumbers } from "../../shared/context/own-numbers.ts";
import type { Lesson } from "../../shared/context/trainer.ts";
import { LABELS } from "../../shared/labels.ts";
import { Random } from "../../shared/learn/random.ts";
import { classifierOf } from "../../shared/model/classifier.ts";
import type { ModelData } from "../../shared/model/format/model-data.ts";
import { TargetList } from "../../shared/model/targets/target-list.ts";
import { type Span, TargetReader } from "../../shared/model/targets/target-scorer.ts";
import type { Progress } from "../../shared/progress.ts";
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
    mams: { weight: 1, rows: rowsIn("mams-term-train.tsv.gz") },
    restaurants: { weight: 1, rows: rowsIn("restaurants2014-train.tsv") },
    laptops: { weight: 1, rows: rowsIn("laptops2014-train.tsv") },
    news: { weight: 1, rows: rowsIn("newsmtsc-train.tsv.gz") },
    tweets: { weight: 1, rows: rowsIn("twitter2015-train.tsv", "twitter2017-train.tsv") },
    dong: { weight: X.dong ?? 0.5, rows: rowsIn("dong2014-train.tsv.gz") },
    semeval: {
      weight: X.sem ?? 0.4,
      rows: rowsIn("semeval-2016-train-c.tsv.gz", "semeval-2016-dev-c.tsv", "semeval-2016-test-c.tsv.gz"),
    },
    written: { weight: X.written ?? 0.7, rows: rowsOf(writtenTargets()) },
  };
}

/** Each source's classes are brought half way to equal weights. */
function lessonsOf({ weight, rows }: TargetSource, reader: TargetReader): Lesson[] {
  const shares = new Map<string, number>();
  for (const { label } of rows) shares.set(label, (shares.get(label) ?? 0) + 1 / rows.length);
  return rows.flatMap(({ text, mentions, others, label }) =>
    reader.passagesOf(text, mentions, others).map((passage, _, all) => ({
      ...passage,
      chances: LABELS.map((each) => Number(each === label)),
      weight: (weight / all.length) * (LABELS.length * (shares.get(label) as number)) ** -(X.power ?? 0.5),
    })),
  );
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
  noise: { words: X.words ?? 0.05, inputs: X.inputs ?? 0.1, hidden: X.hidden ?? 0.1, pooled: X.pooled ?? 0.1 },
};

export function trainTargets(data: ModelData, sources: readonly TargetSource[], onProgress: Progress): Layer[] {
  const { resources } = data;
  const reader = new TargetReader(data, classifierOf(data));
  const lessons = sources.flatMap((source) => lessonsOf(source, reader));
  return SEEDS.map((seed: number) => {
    const random = new Random(seed);
    const network = withOwnNumbers(newNetwork(resources, random, LANES, X.H), resources, lessons, OWN_WORDS);
    const layer = newLayer(network, LABELS.length, random, PARTS.focused, lessons[0].given.length);
    for (const k of LABELS.keys()) layer.direct[(1 + k) * LABELS.length + k] = WHOLE_SHARE;
    return fit(layer, resources, lessons, SCHEDULE, seed, (share) => onProgress(`Targets ${seed}`, share));
  });
}
