#!/usr/bin/env node
import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { isInputError } from "../shared/errors.ts";
import { addAnnotate } from "./commands/annotate.ts";
import { addScore } from "./commands/score.ts";
import { addWordsOption } from "./own-words.ts";
import { tell } from "./terminal.ts";

/** Only the command that is run is loaded, so that a short job starts quickly. */
const COMMANDS: Readonly<Record<string, () => Promise<(program: Command) => void>>> = {
  score: async () => addScore,
  annotate: async () => addAnnotate,
  report: async () => (await import("./commands/report.ts")).addReport,
  sample: async () => (await import("./commands/sample.ts")).addSample,
  evaluate: async () => (await import("./commands/evaluate.ts")).addEvaluate,
  serve: async () => (await import("./commands/serve.ts")).addServe,
  train: async () => (await import("./commands/train.ts")).addTrain,
  lexicon: async () => (await import("./commands/lexicon.ts")).addLexicon,
  vectors: async () => (await import("./commands/vectors.ts")).addVectors,
  experiment: async () => (await import("./commands/experiment.ts")).addExperiment,
  corpus: async () => (await import("./commands/corpus.ts")).addCorpus,
  "best-worst": async () => (await import("./commands/best-worst.ts")).addBestWorst,
  cloud: async () => (await import("./commands/cloud.ts")).addCloud,
};

const program = new Command("undertone")
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError("Add --help to see the usage.");
// The help and the suggestion for a misspelt name need every command.
const named = Object.keys(COMMANDS).filter((name) => name === process.argv[2]);
for (const name of named.length > 0 ? named : Object.keys(COMMANDS)) (await COMMANDS[name]())(program);
for (const command of program.commands)
  if (command.options.some(({ long }) => long === "--model")) addWordsOption(command);

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // The reader has what it wanted, as with `| head`.
  if (error.code === "EPIPE") process.exit(0);
  tell(`undertone: Cannot write the output: ${error.message}`);
  process.exit(1);
});

try {
  await program.parseAsync();
} catch (error) {
  if (!isInputError(error)) throw error;
  tell(`undertone: ${error.message}`);
  process.exit(1);
}
