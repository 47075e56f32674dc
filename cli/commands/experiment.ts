import type { Command } from "commander";
import { readLabelled } from "../../library/labelled-files.ts";
import { InputError } from "../../shared/errors.ts";
import type { Compared, Repeated } from "../../shared/experiments/experiments.ts";
import type { Outcome, Study } from "../../shared/experiments/study.ts";
import { TEN_GROUPS } from "../../shared/features/recipes/general.ts";
import { isForPhrases, LINEAR_RECIPE_NAMES, RECIPES } from "../../shared/features/recipes.ts";
import { NEGATION_STRATEGIES } from "../../shared/lexicon/negation-strategies.ts";
import { formatCompared, formatRepeated } from "../format-experiment.ts";
import { commaList, LEXICONS_LANGUAGE, positiveNumber, repeated, wholeNumber } from "../options.ts";
import { addRecipeOptions, type RecipeOptions } from "../recipe-options.ts";
import { openStudy, type StudyOptions } from "../studies/study.ts";
import { clearProgress, formatJsonLines, showProgress, tellFailures } from "../terminal.ts";

/** Loaded on use, so that its statistics library does not slow the start of every command. */
const experiments = () => import("../../shared/experiments/experiments.ts");

interface Options extends RecipeOptions {
  readonly test?: string[];
  readonly group?: string[];
  readonly costs?: number[];
  readonly tolerances: number[];
  readonly repeats: number;
  readonly top?: number;
  readonly twoStage?: boolean;
  readonly json?: boolean;
}

/** Opens a study of the user's data, with some of the user's options changed. */
type Open = (changes?: StudyOptions) => Promise<Study>;

const numbers = (list: string): number[] => commaList(list).map(positiveNumber);

export function addExperiment(program: Command): void {
  const experiment = program.command("experiment").description("compare features and settings on labelled texts");

  const add = <Row extends object>(
    name: string,
    about: string,
    run: (open: Open, options: Options) => Promise<Row[]>,
    format: (rows: Row[], options: Options) => string,
  ): Command =>
    experiment
      .command(name)
      .description(about)
      .option("--json", "print one JSON object a line")
      .action(async (data: string[], options: Options) => {
        const all = await run(await opener(data, options), { ...options, onProgress: showProgress });
        const rows = all.slice(0, options.top);
        clearProgress();
        console.log(options.json ? formatJsonLines(rows) : format(rows, options));
      });
  const comparison = (
    name: string,
    about: string,
    run: (open: Open, options: Options) => Promise<Compared[]>,
  ): Command =>
    add(name, about, run, (rows, { test = [] }) => formatCompared(rows, test)).option(
      "--test <file>",
      "a test set too; may be repeated",
      repeated,
    );
  const repetition = (
    name: string,
    about: string,
    repeats: number,
    run: (study: Study, options: Options) => Promise<Repeated[]>,
  ): Command =>
    add(name, about, async (open, options) => run(await open(), options), formatRepeated).option(
      "--repeats <n>",
      "how many shuffles",
      wholeNumber(1, 10_000),
      repeats,
    );

  comparison("cross-validate", "measure a recipe", async (open, options) => {
    const study = await open();
    return (await experiments()).compare(study.truths, [[options.recipe ?? "fast", study.run(options)]]);
  });
  comparison("baselines", "a recipe beside the majority class and an SVM on unigrams", baselines);
  comparison("ablate", "leave out one feature group at a time", async (open, options) => {
    const study = await open();
    return (await experiments()).ablate(
      study,
      groupsOf(study, options).map((group) => group.split("+")),
      options,
    );
  }).option("--group <name>", 'a group, or several joined by "+" (default: each main one); may be repeated', repeated);
  comparison("negation", "the four ways of treating negation", negation);
  repetition("search", "rank every combination of feature groups", 1, async (study, options) =>
    (await experiments()).searchGroups(study, groupsOf(study, options), options.repeats, options),
  )
    .option("--group <name>", "a group to try with and without (default: each main one); may be repeated", repeated)
    .option("--top <n>", "how many of the best to print", wholeNumber(1, 4095), 10);
  repetition("grid", "rank costs and tolerances", 1, async (study, options) =>
    (await experiments()).searchGrid(
      study,
      options.costs ?? RECIPES[options.recipe ?? "fast"].costs,
      options.tolerances,
      options.repeats,
      options,
    ),
  )
    .option("--costs <list>", "values of C, with commas (default: the recipe's)", numbers)
    .option("--tolerances <list>", "values of the tolerance, with commas", numbers, [1, 0.1, 0.01]);
  repetition("splits", "repeated stratified 80:20 splits, with 95% intervals", 10, async (study, options) => [
    (await experiments()).repeat("80:20 splits", options, options.repeats, (settings) => study.split(settings)),
  ]).option("--two-stage", "first tell neutral from the rest, and then positive from negative");

  for (const command of experiment.commands)
    addRecipeOptions(command, LINEAR_RECIPE_NAMES, { recipe: "fast", language: LEXICONS_LANGUAGE });
}

async function opener(data: readonly string[], options: Options): Promise<Open> {
  const groups = [data, ...(options.test ?? []).map((path) => [path])];
  const read = await Promise.all(
    groups.map((paths) => readLabelled(paths, { ...options, terms: isForPhrases(options.recipe ?? "fast") })),
  );
  for (const { failures } of read) tellFailures(failures);
  const sets = read.map(({ examples }) => examples);
  const empty = sets.findIndex(({ length }) => length === 0);
  if (empty >= 0)
    throw new InputError(
      `There are no labelled rows in ${groups[empty].join(", ")}. Add rows with a label and a text.`,
    );
  return (changes) => openStudy(sets, { ...options, lexicons: options.lexicon, onProgress: showProgress, ...changes });
}

function groupsOf({ learner }: Study, { group, recipe }: Options): readonly string[] {
  if (group) return group;
  if (recipe === "general") return TEN_GROUPS;
  const depth = isForPhrases(recipe ?? "fast") ? 2 : 1;
  return [...new Set(learner.set.groups.flatMap((name) => name.split("/").slice(0, depth)))].filter(Boolean);
}

async function baselines(open: Open, options: Options): Promise<Compared[]> {
  const [study, unigrams] = [await open(), await open({ recipe: "unigrams" })];
  return (await experiments()).compare(study.truths, [
    [options.recipe ?? "fast", study.run(options)],
    ["unigrams", unigrams.run({ folds: options.folds, seed: options.seed })],
    ["majority", study.majority()],
  ]);
}

async function negation(open: Open, options: Options): Promise<Compared[]> {
  if (!options.lexicon || options.lexicon.includes("default")) {
    throw new InputError(
      "This experiment needs base lexicons, which do not ship. Name each lexicon's folder with --lexicon.",
    );
  }
  const systems: [string, Outcome][] = [];
  let truths: Study["truths"] = [];
  for (const strategy of NEGATION_STRATEGIES) {
    const study = await open({ negation: strategy });
    systems.push([strategy, study.run({ cost: systems[0]?.[1].cost, ...options })]);
    truths = study.truths;
  }
  return (await experiments()).compare(truths, systems);
}
