import { type Command, Option } from "commander";
import { ownClassesOf } from "../../lexicon-jobs/lexicon/settings.ts";
import type { BuildLexiconOptions } from "../../library/build-lexicon.ts";
import { buildLexicon } from "../../library/build-lexicon.ts";
import { readText } from "../../library/files/record-files.ts";
import { protectFromBuild } from "../../library/files/replace-lexicon.ts";
import { LABEL_SOURCES } from "../../shared/lexicon/seeds.ts";
import { describeTally } from "../../shared/lexicon/tally.ts";
import { parseSeeds } from "../../shared/lexicon/word-table.ts";
import {
  addLanguageChoice,
  addReadOptions,
  classesOption,
  INPUT_HELP,
  namedPath,
  threadsOption,
  wholeNumber,
} from "../options.ts";
import { showProgress, tell, tellFailures } from "../terminal.ts";

interface Options extends Omit<BuildLexiconOptions, "seeds"> {
  readonly output: string;
  readonly seeds?: string;
}

export function addLexiconBuild(lexicon: Command): void {
  const labels = new Option(
    "--labels <source>",
    "where labels come from (default: column if there is one, else emoticons+emoji, or hashtags with --classes)",
  );
  const command = lexicon
    .command("build")
    .description("score the words and bigrams of a corpus by PMI, for sentiment or for each of your own classes")
    .argument("<corpus...>", INPUT_HELP)
    .requiredOption("-o, --output <folder>", "where to write the lexicon", namedPath)
    .addOption(classesOption())
    .addOption(labels.choices(LABEL_SOURCES))
    .option("--seeds <file>", "your own seed hashtags: one on each line, with its class")
    .option("--pairs", "score non-contiguous pairs too")
    .option("--english-only", "drop posts that are in another language than English")
    .option(
      "--min-count <n>",
      "keep a term that this many posts of one class have (default: 5)",
      wholeNumber(1, 2 ** 31 - 1),
    )
    .addOption(threadsOption());
  addLanguageChoice(command, "en");
  addReadOptions(command, { labels: true }).action(async (corpus: string[], options: Options) => {
    const classes = ownClassesOf({ classes: options.classes });
    // Before the seeds are read, and again for any classes that they name.
    await protectFromBuild(options.output, classes, [options.seeds]);
    const seeds =
      options.seeds === undefined ? undefined : parseSeeds(options.seeds, await readText(options.seeds), classes);
    await protectFromBuild(options.output, ownClassesOf({ classes, seeds }), [options.seeds]);
    const { manifest, failures } = await buildLexicon(corpus, options.output, {
      ...options,
      seeds,
      onProgress: showProgress,
    });
    const { entries } = manifest;
    tell(`Labels from ${manifest.labels.join(" and ")} gave ${describeTally(manifest.tally)}.`);
    const terms = `${entries["base-unigrams"]} unigrams and ${entries["base-bigrams"]} bigrams`;
    const written = manifest.classes ? `${manifest.classes.length} lexicons, with ${terms} in all,` : terms;
    tell(`Wrote ${written} to ${options.output}.`);
    tellFailures(failures);
  });
}
