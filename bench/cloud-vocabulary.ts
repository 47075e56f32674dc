// No corpus at hand is as large as the paper's. But a reducer has only one of 32 partitions, so one that is given all
// the partitions of a small corpus holds about as many terms as one of the large corpus would.
import { type JobRecord, scratchOf } from "../lexicon-jobs/cloud/job.ts";
import { bytesIn, openBlocks } from "../lexicon-jobs/lexicon/blocks.ts";
import { type CorpusIndex, indexKey } from "../lexicon-jobs/lexicon/gather.ts";
import { getJson, putJson } from "../lexicon-jobs/store.ts";
import { mergeBlock } from "../shared/lexicon/count-blocks.ts";
import { Counts } from "../shared/lexicon/counts.ts";
import { PARTITIONS } from "../shared/lexicon/occurrences.ts";
import { LEXICON_TABLES } from "../shared/lexicon/pmi.ts";
import { type Call, extended, type Stage, TWEETS } from "./cloud-projection.ts";
import { callsDuring, cloud } from "./cloud-runner.ts";
import { report } from "./measure.ts";

interface Corpus {
  readonly tweets: number;
  readonly job: JobRecord;
}

const ALL = [...Array(PARTITIONS).keys()];
const LARGEST_TABLE = "context-bigrams";
const indexOf = ({ job }: Corpus): Promise<CorpusIndex> => getJson(cloud.bucket, indexKey(scratchOf(job)));

/** Each partition's distinct terms. */
async function termsIn({ counts }: CorpusIndex): Promise<number[]> {
  const blocksOf = await openBlocks(cloud.bucket, counts, { first: 0, end: PARTITIONS });
  const sizes: number[] = [];
  for (const partition of ALL) {
    const table = new Counts();
    for await (const block of blocksOf(partition)) mergeBlock(table, block);
    sizes.push(table.size);
  }
  return sizes;
}

/** Runs steps of the real bundle on an index of our own, and returns the last call. */
async function lastCall(job: JobRecord, index: CorpusIndex, steps: [step: string, item: object][]): Promise<Call> {
  const [{ id }] = cloud.template.all("Lambda::Function").filter(({ id }) => id.includes("LexiconWorker"));
  await putJson(cloud.bucket, indexKey(scratchOf(job)), { ...index, parts: PARTITIONS });
  const calls = await callsDuring(async () => {
    for (const [step, item] of steps) await cloud.functions.invoke(id, { step, state: { job, item } });
  });
  return calls[calls.length - 1];
}

/** One reducer gets the whole corpus, repeated up to that many bytes. The threshold rises to match. */
function reduceAll(job: JobRecord, index: CorpusIndex, bytes: number): Promise<Call> {
  const repeats = Math.ceil(bytes / bytesIn(index.counts));
  const blocks = index.counts.flatMap(({ key, offsets }) =>
    ALL.map((partition) => ({ key, offsets: [offsets[partition], ...ALL.map(() => offsets[partition + 1])] })),
  );
  const repeated = { ...index, counts: Array(repeats).fill(blocks).flat(), minCount: repeats * index.minCount };
  return lastCall({ ...job, id: `${job.id}-reduce` }, repeated, [["reduce", { part: 0 }]]);
}

/** Merges the largest table from as many parts as a large corpus has. Without a threshold, it is nearer to that one's size. */
async function writeLargest(own: JobRecord, index: CorpusIndex): Promise<[lines: number, call: Call]> {
  const job = { ...own, id: `${own.id}-write` };
  const call = await lastCall(job, { ...index, minCount: 1 }, [
    ...ALL.map((part): [string, object] => ["reduce", { part }]),
    ["write", { table: LARGEST_TABLE, parts: PARTITIONS }],
  ]);
  return [await getJson(cloud.bucket, `${scratchOf(job)}/sizes/${LARGEST_TABLE}`), call];
}

/** The reduce and write steps of the paper's corpus, from three smaller ones in order of size. */
export async function vocabularyStages(corpora: readonly Corpus[]): Promise<Stage[]> {
  const [middle, large] = corpora.slice(-2);
  const { counts } = await indexOf(large);
  const busiest = Math.max(...ALL.map((first) => bytesIn(counts, { first, end: first + 1 })));
  const sizes = [];
  for (const corpus of corpora) {
    const index = await indexOf(corpus);
    const partitions = await termsIn(index);
    sizes.push({
      tweets: corpus.tweets,
      terms: partitions.reduce((sum, terms) => sum + terms),
      fullest: Math.max(...partitions),
      lines: (corpus.job.counts as { entries: Record<string, number> }).entries[LARGEST_TABLE],
      reduce: await reduceAll(corpus.job, index, (busiest * TWEETS) / large.tweets),
      write: await writeLargest(corpus.job, index),
    });
  }
  const [a, b, c] = sizes;
  // Heaps' law. Its exponent falls slowly as a corpus grows, so these are too high if anything.
  const [terms, fullest, lines] = (["terms", "fullest", "lines"] as const).map(
    (name) =>
      c[name] * (TWEETS / large.tweets) ** (Math.log(c[name] / b[name]) / Math.log(large.tweets / middle.tweets)),
  );
  const reduce = extended([a.terms, a.reduce], [c.terms, c.reduce], fullest);
  const write = extended(a.write, c.write, lines);
  const row = (name: string, held: number, { bytes, cpuSeconds, megabytes }: Call): string[] => [
    name,
    held.toFixed(0),
    (bytes / 1e6).toFixed(0),
    `${cpuSeconds.toFixed(1)} s`,
    `${megabytes.toFixed(0)} MB`,
  ];
  report("One reducer", [
    ["Vocabulary", "Terms", "MB moved", "CPU", "Peak memory"],
    ...sizes.map((size) => row(`All of ${size.tweets} tweets`, size.terms, size.reduce)),
    row(`PROJECTED: the fullest partition of ${TWEETS}`, fullest, reduce),
  ]);
  console.log(`Projected: ${terms.toFixed(0)} terms in all, and ${lines.toFixed(0)} lines in ${LARGEST_TABLE}.`);
  return [
    { count: PARTITIONS, cold: reduce },
    { count: LEXICON_TABLES.length, cold: write },
  ];
}
