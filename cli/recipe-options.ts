import { type Command, Option } from "commander";
import type { RecipeName } from "../shared/features/recipes.ts";
import type { LanguageChoice } from "../shared/languages/language-choice.ts";
import { LOSSES } from "../shared/learn/svm.ts";
import type { FitSettings } from "../shared/model/training/learner.ts";
import type { ReadOptions } from "../shared/records/layout.ts";
import {
  addLanguageChoice,
  addReadOptions,
  classesOption,
  positiveNumber,
  repeated,
  seedOption,
  wholeNumber,
} from "./options.ts";

export interface RecipeOptions extends ReadOptions, FitSettings, LanguageChoice {
  readonly recipe?: RecipeName;
  readonly lexicon?: string[];
  readonly clusters?: string;
  readonly vectors?: string;
}

/** The flags that `train` and `experiment` share. */
export function addRecipeOptions(
  command: Command,
  recipes: readonly RecipeName[],
  usual: { recipe: string; language: string },
): Command {
  addLanguageChoice(command, usual.language)
    .argument("<data...>", "files with a label column and a text column")
    .addOption(new Option("--recipe <name>", `the kind of model (default: ${usual.recipe})`).choices(recipes))
    .addOption(classesOption())
    .option(
      "--lexicon <path>",
      'a lexicon in place of the shipped ones, which are "default"; may be repeated',
      repeated,
    )
    .option("--clusters <file>", "word clusters in CMU's format, in place of the shipped ones")
    .option("--vectors <file>", "word vectors in word2vec's text format, in place of the shipped vectors and clusters")
    .option("--without <group>", "a feature group to leave out; may be repeated", repeated)
    .option("--cost <C>", "a linear recipe's C (default: chosen by cross-validation)", positiveNumber)
    .addOption(new Option("--loss <name>", "the solver's loss (default: the recipe's)").choices(LOSSES))
    .option("--tolerance <t>", "how precisely to solve (default: 0.1)", positiveNumber)
    .option("--folds <n>", "how many folds to cross-validate on (default: 5)", wholeNumber(2, 100))
    .addOption(seedOption("seeds the folds and the solver"));
  return addReadOptions(command, { labels: true });
}
