import { type Command, InvalidArgumentError } from "commander";
import { filterCorpus, LEAST_ENGLISH } from "../../library/corpus.ts";
import { addReadOptions, INPUT_HELP, outputOf, verbatimOption } from "../options.ts";
import { keptOption, type SelectionOptions, tellSelection } from "../selection.ts";

export function addCorpusFilter(corpus: Command): void {
  const command = corpus
    .command("filter")
    .description("keep the posts that are in English")
    .argument("<input>", INPUT_HELP)
    .addOption(keptOption())
    .addOption(verbatimOption())
    .option("--min-english <share>", "the least share of a post's words in the dictionary", fraction, LEAST_ENGLISH);
  addReadOptions(command, { labels: false }).action(async (input: string, options: SelectionOptions) => {
    tellSelection(await filterCorpus(input, outputOf(options), options));
  });
}

function fraction(value: string): number {
  if (value.trim() !== "" && Number(value) >= 0 && Number(value) <= 1) return Number(value);
  throw new InvalidArgumentError("Give a number from 0 to 1, such as 0.4.");
}
