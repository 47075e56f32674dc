import type { Command } from "commander";
import { type BuildVectorsOptions, buildVectors, VECTOR_SETTINGS } from "../../library/build-vectors.ts";
import { addReadOptions, INPUT_HELP, languageOption, outputOf, seedOption, wholeNumber } from "../options.ts";
import { showProgress, tell, tellFailures } from "../terminal.ts";

export function addVectors(program: Command): void {
  const { dimensions, epochs, minCount } = VECTOR_SETTINGS;
  const command = program
    .command("vectors")
    .description('learn word vectors from a corpus, for "train --vectors"')
    .argument("<corpus...>", INPUT_HELP)
    .requiredOption("-o, --output <file>", "where to write them, in word2vec's text format")
    .addOption(languageOption("the posts' language, which decides how they split into words (default: en)"))
    .option("--dimensions <n>", "the length of a vector (default: 128)", wholeNumber(...dimensions))
    .option("--epochs <n>", "passes over the corpus (default: 8, and up to 40 for a small one)", wholeNumber(...epochs))
    .option("--min-count <n>", "keep a word that occurs this often (default: 5)", wholeNumber(...minCount))
    .addOption(seedOption("seeds the first vectors and the order of the posts"));
  addReadOptions(command, { labels: false }).action(
    async (corpus: string[], options: BuildVectorsOptions & { output: string }) => {
      const report = await buildVectors(corpus, outputOf(options), { ...options, onProgress: showProgress });
      tell(`Learned from ${report.posts} posts with ${report.tokens} tokens, in ${report.epochs} passes.`);
      tell(`Wrote ${report.words} vectors of ${report.dimensions} dimensions to ${options.output}.`);
      tellFailures(report.failures);
    },
  );
}
