import { join } from "node:path";
import { type Command, Option } from "commander";
import { LEXICON_FILES } from "../../lexicon-jobs/lexicon/manifest.ts";
import type { BuildLexiconOptions } from "../../library/build-lexicon.ts";
import { buildLexicon } from "../../library/build-lexicon.ts";
import { protectInputs } from "../../library/files/outputs.ts";
import { readText } from "../../library/files/record-files.ts";
import { LABEL_SOURCES } from "../../shared/lexicon/seeds.ts";
import { describeTally } from "../../shared/lexicon/tally.ts";
import { parseSeeds } from "../../shared/lexicon/word-table.ts";
import { addReadOptions, INPUT_HELP, namedPath, threadsOption, wholeNumber } from "../options.ts";
import { showProgress, tell, tellFailures } from "../terminal.ts";

interface Options extends Omit<BuildLexiconOptions, "seeds"> {
  readonly output: string;
  readonly seeds?: string;
}

export function addLexiconBuild(lexicon: Command): void {
  const labels = new Option(
    "--labels <source>",
    "where labels come from (default: column if there is one, else emoticons+emoji)",
  );
  const command = lexicon
    .command("build")
    .description("score the words and bigrams of a corpus by PMI")
    .argument("<corpus...>", INPUT_HELP)
    .requiredOption("-o, --output <folder>", "where to write the lexicon", namedPath)
    .addOption(labels.choices(LABEL_SOURCES))
    .option("--seeds <file>", "your own seed hashtags: one on each line, with positive or negative")
    .option("--pairs", "score non-contiguous pairs too")
    .option("--english-only", "drop posts that are in another language")
    .option(
      "--min-count <n>",
      "keep a term that this many posts of one class have (default: 5)",
      wholeNumber(1, 2 ** 31 - 1),
    )
    .addOption(threadsOption());
  addReadOptions(command, { labels: true }).action(async (corpus: string[], options: Options) => {
    for (const name of LEXICON_FILES) await protectInputs(join(options.output, name), [options.seeds]);
    const seeds = options.seeds === undefined ? undefined : parseSeeds(options.seeds, await readText(options.seeds));
    const { manifest, failures } = await buildLexicon(corpus, options.output, {
      ...options,
      seeds,
      onProgress: showProgress,
    });
    const { entries } = manifest;
    tell(`Labels from ${manifest.labels.join(" and ")} gave ${describeTally(manifest.tally)}.`);
    tell(`Wrote ${entries["base-unigrams"]} unigrams and ${entries["base-bigrams"]} bigrams to ${options.output}.`);
    tellFailures(failures);
  });
}
