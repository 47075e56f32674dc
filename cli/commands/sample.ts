import type { Command } from "commander";
import { type SampleOptions, sample } from "../../library/sample.ts";
import { DEFAULT_SIZE, LARGEST_SIZE } from "../../shared/sample/settings.ts";
import {
  addReadOptions,
  INPUT_HELP,
  languageOption,
  modelOption,
  namedPath,
  seedOption,
  threadsOption,
  wholeNumber,
} from "../options.ts";
import { showProgress, tell, tellFailures } from "../terminal.ts";

export function addSample(program: Command): void {
  const command = program
    .command("sample")
    .description("draw posts to label: at random for report --labels, or uncertain ones for train")
    .argument("<input...>", INPUT_HELP)
    .requiredOption("-o, --output <file>", "the sheet to label, a .csv or .tsv file", namedPath)
    .option("-n, --size <n>", "how many posts to draw", wholeNumber(1, LARGEST_SIZE), DEFAULT_SIZE)
    .addOption(seedOption("the same seed draws the same posts"))
    .option("--uncertain", "draw posts that the model is unsure of; a random draw uses no model")
    .addOption(modelOption())
    .addOption(languageOption())
    .addOption(threadsOption());
  addReadOptions(command, { labels: false }).action(
    async (inputs: string[], options: SampleOptions & { output: string }) => {
      const { output, uncertain } = options;
      const { drawn, eligible, failures } = await sample(inputs, output, { ...options, onProgress: showProgress });
      const [how, next] = uncertain
        ? ["that the model reads, favouring those it is unsure of and leaving out repeats", "train"]
        : ["at random", "report --labels"];
      tell(`Drew ${drawn} of ${eligible} posts ${how}.`);
      tellFailures(failures);
      tell(`Wrote ${output}. Fill in its label column, and give it to ${next}.`);
    },
  );
}
