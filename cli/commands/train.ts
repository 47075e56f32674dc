import type { Command } from "commander";
import { files } from "../../lexicon-jobs/local/file-store.ts";
import { protectInputs } from "../../library/files/outputs.ts";
import { readLabelled } from "../../library/labelled-files.ts";
import { loadModel } from "../../library/load-model.ts";
import { train } from "../../library/train.ts";
import { isForPhrases, RECIPE_NAMES } from "../../shared/features/recipes.ts";
import { labelsFor } from "../../shared/labels.ts";
import { describeLanguages } from "../../shared/languages/codes.ts";
import type { Model } from "../../shared/model/model.ts";
import { hasLinearSettings } from "../../shared/model/training/train-with-base.ts";
import { describePart, trainedParts } from "../../shared/model/training/trained-parts.ts";
import { percent } from "../../shared/percent.ts";
import { namedPath } from "../options.ts";
import { addRecipeOptions, type RecipeOptions } from "../recipe-options.ts";
import { showProgress, tell, tellFailures } from "../terminal.ts";

interface Options extends RecipeOptions {
  readonly output: string;
  readonly from?: string;
}

const USUAL = { recipe: "context for English on the shipped vectors, else fast", language: "identified" };

export function addTrain(program: Command): void {
  const command = program
    .command("train")
    .description("train a model on labelled texts")
    .requiredOption("-o, --output <file>", "where to write the model", namedPath)
    .option("--from <model>", 'a model to start from, or "default": a few hundred rows then adapt it');
  addRecipeOptions(command, RECIPE_NAMES, USUAL).action(async (data: string[], options: Options) => {
    const { output, lexicon: lexicons = [], clusters } = options;
    await protectInputs(output, [...data, ...lexicons, clusters, options.vectors, options.from]);
    const from = options.from === undefined ? undefined : await loadModel(options.from);
    const terms = isForPhrases(options.recipe ?? from?.data.recipe ?? "fast");
    const { examples, failures } = await readLabelled(data, {
      ...options,
      terms,
      classes: options.classes ?? (from && labelsFor(from.data.classes)),
    });
    tellFailures(failures);
    const model = await train(examples, { ...options, from, lexicons, onProgress: showProgress });
    await files.put(output, model.bytes);
    describe(model, from, options);
  });
}

function describe(model: Model, from: Model | undefined, options: Options): void {
  const { id, languages } = model.info;
  const trained = trainedParts(model, from);
  for (const part of trained) {
    const { cost, crossValidated } = part.training;
    tell(`Trained on ${describePart(part)} with ${cost === undefined ? "the context recipe" : `C = ${cost}`}.`);
    tell(
      `Cross-validated: accuracy ${percent(crossValidated.accuracy)}, macro recall ${percent(crossValidated.macroRecall)}.`,
    );
  }
  if (
    trained.every(({ training }) => training.cost === undefined) &&
    (hasLinearSettings(options) || options.clusters !== undefined)
  )
    tell("It has no use for --cost, --loss, --tolerance, --without or --clusters, which are for the linear recipes.");
  tell(`Wrote ${options.output} (model ${id}).`);
  tell(
    languages.length > 0
      ? `It reads ${describeLanguages(languages)}.`
      : "It records no language, and so scores every text. Name one with --language.",
  );
}
