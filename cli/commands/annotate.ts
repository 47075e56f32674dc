import type { Command } from "commander";
import { annotate } from "../../library/annotate.ts";
import type { ReadOptions } from "../../shared/records/layout.ts";
import {
  addReadOptions,
  commaList,
  INPUT_HELP,
  languageOption,
  modelOption,
  outputOf,
  threadsOption,
  verbatimOption,
} from "../options.ts";
import { addSentencesOption, addTargetColumnOption, addTargetOptions } from "../target-options.ts";
import { showProgress, tell, tellFailures } from "../terminal.ts";

interface Options extends ReadOptions {
  readonly output?: string;
  readonly model: string;
  readonly threads?: number;
}

export function addAnnotate(program: Command): void {
  const command = program
    .command("annotate")
    .description("score every post of some files, in order")
    .argument("<input...>", INPUT_HELP)
    .option(
      "-o, --output <file>",
      "a .jsonl, .csv or .tsv file, one with .gz, or .parquet (default: JSON Lines to standard output)",
    )
    .option(
      "--keep <fields>",
      "input fields to carry into the output, as in created_at,user.name",
      (list, earlier: string[] = []) => [...earlier, ...commaList(list)],
    )
    .addOption(verbatimOption())
    .addOption(modelOption())
    .addOption(languageOption())
    .addOption(threadsOption());
  addSentencesOption(addTargetColumnOption(addTargetOptions(command)));
  addReadOptions(command, { labels: false }).action(async (inputs: string[], options: Options) => {
    const target = outputOf(options);
    // Progress would be mixed into results that go to the same terminal.
    const onProgress = target === process.stdout && process.stdout.isTTY ? undefined : showProgress;
    const { scored, failures } = await annotate(inputs, target, { ...options, onProgress });
    const counts = Object.entries(scored);
    const total = counts.reduce((sum, [, count]) => sum + count, 0);
    tell(`Scored ${total} posts: ${counts.map(([label, count]) => `${count} ${label}`).join(", ")}.`);
    if (scored.unknown) tell("An unknown post is empty, or in a language that the model does not read.");
    tellFailures(failures);
  });
}
