import type { Recipe } from "./feature-group.ts";
import { context } from "./recipes/context.ts";
import { fast } from "./recipes/fast.ts";
import { general } from "./recipes/general.ts";
import { nrc, nrcLite, unigramBaseline } from "./recipes/nrc.ts";
import { phrase } from "./recipes/phrase.ts";
import { term } from "./recipes/term.ts";

const BY_NAME = { context, fast, nrc, term, phrase, general, "nrc-lite": nrcLite, unigrams: unigramBaseline };
export type RecipeName = keyof typeof BY_NAME;
export const RECIPES: Readonly<Record<RecipeName, Recipe>> = BY_NAME;
export const RECIPE_NAMES = Object.keys(RECIPES) as RecipeName[];
export type LinearRecipeName = Exclude<RecipeName, "context">;
export const LINEAR_RECIPE_NAMES = RECIPE_NAMES.filter((name): name is LinearRecipeName => name !== "context");

/** Whether a recipe's rows are about a phrase of their text. */
export const isForPhrases = (name: RecipeName): boolean => RECIPES[name].needs.includes("target");

/** Whether a recipe scores from tables alone. These recipes read text in the same way, and use the same resources. */
export const isCompiled = (name: RecipeName): boolean => name === "context" || name === "fast";
