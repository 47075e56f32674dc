import { nameOf } from "../lexicon-jobs/local/file-store.ts";
import { recordSplitter } from "../shared/corpus/record-splitter.ts";
import { InputError, option } from "../shared/errors.ts";
import { languageOf } from "../shared/languages/language-choice.ts";
import { commonVectors, SKIP_GRAM_DEFAULTS } from "../shared/learn/skip-gram.ts";
import { type NumberedCorpus, shuffled, TokenCorpus } from "../shared/learn/token-corpus.ts";
import { formatVectors, MOST_DIMENSIONS } from "../shared/learn/vectors-file.ts";
import type { Progress } from "../shared/progress.ts";
import { describeFailures, type Failures, NO_FAILURES, withFailure } from "../shared/records/failures.ts";
import type { ReadOptions } from "../shared/records/layout.ts";
import { RecordReader } from "../shared/records/read/record-reader.ts";
import { type Output, protectInputs, writeOutput } from "./files/outputs.ts";
import { chunksOf, openFile } from "./files/record-files.ts";

export interface BuildVectorsOptions extends ReadOptions {
  /** An ISO 639-1 code, which decides how the posts split into words. English by default. */
  readonly language?: string;
  /** 128 by default. */
  readonly dimensions?: number;
  /** Passes over the corpus. By default 8, and up to 40 for a small corpus. */
  readonly epochs?: number;
  /** Keep a word that occurs this often; 5 by default. */
  readonly minCount?: number;
  readonly seed?: number;
  readonly onProgress?: Progress;
}

export interface VectorsReport {
  readonly posts: number;
  readonly tokens: number;
  readonly words: number;
  readonly dimensions: number;
  readonly epochs: number;
  readonly failures: Failures;
}

/** The least and the most of each setting. */
export const VECTOR_SETTINGS = {
  dimensions: [2, MOST_DIMENSIONS],
  epochs: [1, 1000],
  minCount: [1, 2 ** 30],
  seed: [0, 2 ** 30],
} as const;

/** These bound the memory: the tokens that are read, and the words that are learned from. */
const [MOST_TOKENS, MOST_WORDS] = [50_000_000, 250_000];
/** A small corpus is passed over until about this many tokens have been seen. */
const [ENOUGH_TOKENS, MOST_EPOCHS] = [50_000_000, 40];

/** Learns skip-gram vectors from the corpus files, and writes those of the commonest words in word2vec's text format. */
export async function buildVectors(
  corpus: readonly string[],
  output: Output,
  options: BuildVectorsOptions = {},
): Promise<VectorsReport> {
  checkSettings(options);
  await protectInputs(output, corpus);
  const { dimensions = SKIP_GRAM_DEFAULTS.dimensions, seed = SKIP_GRAM_DEFAULTS.seed, onProgress } = options;
  let report!: VectorsReport;
  // The work is done inside the stream, so that an output that cannot be written fails before it.
  async function* content(): AsyncGenerator<Uint8Array> {
    const { numbered, ...read } = await readCorpus(corpus, options);
    const { epochs = usualEpochs(read.tokens) } = options;
    const table = commonVectors(
      shuffled(numbered, seed),
      { ...SKIP_GRAM_DEFAULTS, dimensions, epochs, seed },
      (share) => onProgress?.("Learning vectors", share),
    );
    report = { ...read, words: table.words.length, dimensions, epochs };
    for (const lines of formatVectors(table)) yield Buffer.from(lines);
  }
  await writeOutput(output, content());
  return report;
}

const usualEpochs = (tokens: number): number =>
  Math.max(SKIP_GRAM_DEFAULTS.epochs, Math.min(MOST_EPOCHS, Math.round(ENOUGH_TOKENS / tokens)));

function checkSettings(options: BuildVectorsOptions): void {
  for (const [name, [least, most]] of Object.entries(VECTOR_SETTINGS)) {
    const value = options[name as keyof typeof VECTOR_SETTINGS] ?? least;
    if (!Number.isInteger(value) || value < least || value > most)
      throw new InputError(`Give a whole number from ${least} to ${most} for ${option(name)}, not ${value}.`);
  }
}

async function readCorpus(
  paths: readonly string[],
  options: BuildVectorsOptions,
): Promise<Pick<VectorsReport, "posts" | "tokens" | "failures"> & { numbered: NumberedCorpus }> {
  const { minCount = 5, onProgress, onNote } = options;
  const [tokensOf, corpus] = [recordSplitter(await languageOf(options)), new TokenCorpus()];
  let [posts, failures] = [0, NO_FAILURES];
  for await (const { chunk, layout } of chunksOf(paths, (path) => openFile(path, options))) {
    if (corpus.size >= MOST_TOKENS) {
      onNote?.(`Only the first ${posts} posts are used, since they reach the limit of ${MOST_TOKENS} tokens.`);
      break;
    }
    for (const record = new RecordReader(layout, chunk); record.next(); ) {
      if (record.error) failures = withFailure(failures, record.locate(record.error));
      else {
        corpus.add(tokensOf(record));
        posts++;
      }
    }
    onProgress?.(`Reading, ${posts} posts so far`);
  }
  const numbered = corpus.numbered(minCount, MOST_WORDS);
  if (numbered.words.length > 1) return { numbered, posts, tokens: corpus.size - posts, failures };
  const unread = failures.count > 0 ? ` ${describeFailures(failures)}` : "";
  throw new InputError(
    `Fewer than two words occur ${minCount} times in the ${posts} posts of ${paths.map(nameOf).join(", ")}. ` +
      `Add posts, or lower ${option("minCount")}.${unread}`,
  );
}
