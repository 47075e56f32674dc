#!/usr/bin/env node
import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { isInputError } from "../shared/errors.ts";
import { addAnnotate } from "./commands/annotate.ts";
import { addBestWorst } from "./commands/best-worst.ts";
import { addCloud } from "./commands/cloud.ts";
import { addCorpus } from "./commands/corpus.ts";
import { addEvaluate } from "./commands/evaluate.ts";
import { addExperiment } from "./commands/experiment.ts";
import { addLexicon } from "./commands/lexicon.ts";
import { addReport } from "./commands/report.ts";
import { addSample } from "./commands/sample.ts";
import { addScore } from "./commands/score.ts";
import { addServe } from "./commands/serve.ts";
import { addTrain } from "./commands/train.ts";
import { addVectors } from "./commands/vectors.ts";
import { addWordsOption } from "./own-words.ts";
import { tell } from "./terminal.ts";

const program = new Command("undertone")
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError("Add --help to see the usage.");
for (const add of [addScore, addAnnotate, addReport, addSample, addEvaluate, addServe]) add(program);
program.commands.forEach(addWordsOption);
for (const add of [addTrain, addLexicon, addVectors, addExperiment, addCorpus, addBestWorst, addCloud]) add(program);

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
