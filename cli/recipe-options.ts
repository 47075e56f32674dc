import { type Command, Option } from "commander";
import type { RecipeName } from "../shared/features/recipes.ts";
import { LOSSES } from "../shared/learn/svm.ts";
import type { FitSettings } from "../shared/model/training/learner.ts";
import type { ReadOptions } from "../shared/records/layout.ts";
import { addReadOptions, classesOption, positiveNumber, repeated, seedOption, wholeNumber } from "./options.ts";

export interface RecipeOptions extends ReadOptions, FitSettings {
  readonly recipe?: RecipeName;
  readonly lexicon?: string[];
  readonly clusters?: string;
  readonly negators?: string[];
  readonly stopWords?: string[];
}

const wordList = (words: string): string[] => words.split(/[\s,]+/).filter(Boolean);

/** The flags that `train` and `experiment` share. */
export function addRecipeOptions(command: Command, recipes: readonly RecipeName[], usual: string): Command {
  command
    .argument("<data...>", "files with a label column and a text column")
    .addOption(new Option("--recipe <name>", `the kind of model (default: ${usual})`).choices(recipes))
    .addOption(classesOption())
    .option(
      "--lexicon <path>",
      'a lexicon in place of the shipped ones, which are "default"; may be repeated',
      repeated,
    )
    .option("--clusters <file>", "word clusters in CMU's format, in place of the shipped ones")
    .option("--negators <words>", "for another language: its negators, with commas", wordList)
    .option("--stop-words <words>", "for another language: its function words, with commas", wordList)
    .option("--without <group>", "a feature group to leave out; may be repeated", repeated)
    .option("--cost <C>", "a linear recipe's C (default: chosen by cross-validation)", positiveNumber)
    .addOption(new Option("--loss <name>", "the solver's loss (default: the recipe's)").choices(LOSSES))
    .option("--tolerance <t>", "how precisely to solve (default: 0.1)", positiveNumber)
    .option("--folds <n>", "how many folds to cross-validate on (default: 5)", wholeNumber(2, 100))
    .addOption(seedOption("seeds the folds and the solver"));
  return addReadOptions(command, { labels: true });
}
