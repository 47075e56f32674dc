import { type Command, InvalidArgumentError } from "commander";
import { resampleCorpus } from "../../library/corpus.ts";
import type { Proportions } from "../../shared/corpus/resample.ts";
import { addReadOptions, outputOf, seedOption, verbatimOption } from "../options.ts";
import { keptOption, type SelectionOptions, tellSelection } from "../selection.ts";

export function addCorpusResample(corpus: Command): void {
  const command = corpus
    .command("resample")
    .description("draw the largest subset that has the given class proportions")
    .argument("<data>", "a file with a label column and a text column")
    .requiredOption("--proportions <p:n:u>", "positive to negative to neutral, as in 29:18:53", proportions)
    .addOption(keptOption())
    .addOption(verbatimOption())
    .addOption(seedOption("the same seed draws the same rows"));
  addReadOptions(command, { labels: true }).action(
    async (data: string, options: SelectionOptions & { proportions: Proportions }) => {
      tellSelection(await resampleCorpus(data, outputOf(options), options.proportions, options));
    },
  );
}

function proportions(value: string): Proportions {
  const parts = value.split(":");
  if (parts.length !== 3 || !parts.every((part) => /^\d*\.?\d+$/.test(part))) {
    throw new InvalidArgumentError("Give three numbers for positive, negative and neutral, as in 29:18:53.");
  }
  const [positive, negative, neutral] = parts.map(Number);
  return { positive, negative, neutral };
}
