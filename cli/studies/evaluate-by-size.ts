import {
  DEFAULT_MIN_COUNT,
  type LexiconSettings,
  labelSourceOf,
  seedsOf,
} from "../../lexicon-jobs/lexicon/settings.ts";
import { files, nameOf } from "../../lexicon-jobs/local/file-store.ts";
import { openFile } from "../../library/files/record-files.ts";
import { InputError } from "../../shared/errors.ts";
import { languageOf } from "../../shared/languages/language-choice.ts";
import { Random } from "../../shared/learn/random.ts";
import { Counter } from "../../shared/lexicon/counter.ts";
import type { Lexicon } from "../../shared/lexicon/lexicon.ts";
import { scoreCounts } from "../../shared/lexicon/pmi.ts";
import { parseLexiconFile } from "../../shared/lexicon/published.ts";
import { describeTally, type Tally } from "../../shared/lexicon/tally.ts";
import type { PolarityTest } from "../../shared/lexicon-study/evaluation.ts";
import type { SizeResult } from "../../shared/lexicon-study/figures.ts";
import type { Progress } from "../../shared/progress.ts";
import { NO_COLUMN } from "../../shared/records/layout.ts";
import { LabelReader, requireLabels, SKIP } from "../../shared/records/read/label-reader.ts";
import { forEachRecord } from "../../shared/records/read/record-reader.ts";

const SHARES = [1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1];

/**
 * Measures the lexicons of ever larger random parts of a corpus (Figure 3). Each pass over the files adds posts to
 * the last one's, so a corpus that is sorted by label does no harm.
 */
export async function evaluateBySize(
  corpus: readonly string[],
  test: PolarityTest,
  options: Omit<LexiconSettings, "pairs" | "englishOnly"> & { readonly onProgress?: Progress } = {},
): Promise<{ sizes: SizeResult[]; tally: Tally }> {
  const source = labelSourceOf(options, await hasLabelColumn(corpus, options));
  const counter = new Counter({ language: await languageOf(options), seeds: await seedsOf(options, source) });
  const labels = source === "column" ? new LabelReader(options) : undefined;
  const { tally } = counter;
  const results: SizeResult[] = [];
  for (const [pass, share] of SHARES.entries()) {
    options.onProgress?.("Counting", share / 2);
    const random = new Random(1);
    for (const path of corpus) {
      await forEachRecord(await openFile(path, options), (record) => {
        const draw = random.fraction();
        if (draw >= share || draw < (SHARES[pass - 1] ?? 0)) return;
        if (labels) requireLabels(record.layout);
        const label = record.error ? undefined : labels?.require(record);
        if (record.error) tally.unreadable++;
        else if (label === SKIP) tally.unlabelled++;
        else counter.add(record.textBytes, record.textStart, record.textEnd, label);
      });
    }
    if (tally.positiveTokens === 0 || tally.negativeTokens === 0) continue;
    const tables = scoreCounts(counter.finish(), tally, options.minCount ?? DEFAULT_MIN_COUNT);
    results.push({
      posts: tally.positive + tally.negative,
      base: test.measure(lexiconOf(tables["base-unigrams"], false), "disregarding").auc,
      positional: test.measure(lexiconOf(tables["context-unigrams"], true), "positional").auc,
    });
  }
  if (results.length === 0)
    throw new InputError(`A lexicon needs both classes, but the corpus gave ${describeTally(tally)}.`);
  return { sizes: results, tally };
}

/** The first file decides, once all are known to be files that can be read again. */
async function hasLabelColumn(corpus: readonly string[], options: LexiconSettings): Promise<boolean> {
  for (const path of corpus) {
    if ((await files.size(path)) === undefined) {
      throw new InputError(`The corpus is read several times, and ${nameOf(path)} is not a file. Give a file's path.`);
    }
  }
  const records = await openFile(corpus[0], options);
  await records.close();
  return records.layout.label !== NO_COLUMN;
}

function lexiconOf(lines: readonly string[], hasContexts: boolean): Lexicon {
  return { name: "corpus", hasContexts, kind: "automatic", entries: parseLexiconFile("corpus", lines.join("\n")) };
}
