import { type Command, Option } from "commander";
import { protectInputs } from "../../library/files/outputs.ts";
import { readLabelled } from "../../library/labelled-files.ts";
import { InputError } from "../../shared/errors.ts";
import { type LanguageChoice, languageOf, requireNegators } from "../../shared/languages/language-choice.ts";
import { LABEL_SOURCES, type LabelSource } from "../../shared/lexicon/seeds.ts";
import { describeTally } from "../../shared/lexicon/tally.ts";
import { PolarityTest, SCORINGS, type Scoring } from "../../shared/lexicon-study/evaluation.ts";
import { type SizeResult, sizeFigure } from "../../shared/lexicon-study/figures.ts";
import { percent } from "../../shared/percent.ts";
import type { ReadOptions } from "../../shared/records/layout.ts";
import { addLanguageChoice, addReadOptions, LEXICONS_LANGUAGE, repeated, svgPath } from "../options.ts";
import { evaluateBySize } from "../studies/evaluate-by-size.ts";
import { evaluateLexicon, type LexiconResult } from "../studies/evaluate-lexicon.ts";
import { choiceWithLexicons } from "../studies/lexicon-folder.ts";
import { writeFigure } from "../studies/write-figure.ts";
import { formatTable, showProgress, tell, tellFailures } from "../terminal.ts";

interface Options extends ReadOptions, LanguageChoice {
  readonly lexicon?: string[];
  readonly scoring: Scoring;
  readonly corpus?: string[];
  readonly labels?: LabelSource;
  readonly figure?: string;
  readonly json?: boolean;
}

export function addLexiconEvaluate(lexicon: Command): void {
  const command = lexicon
    .command("evaluate")
    .description("measure how well lexicons alone tell positive texts from negative ones")
    .argument("<data>", "a file with a label column and a text column; neutral rows are left out")
    .option("--lexicon <path>", "a lexicon's file or folder; may be repeated", repeated)
    .addOption(new Option("--scoring <way>", "how words' scores become a text's").choices(SCORINGS).default("weighted"))
    .option("--corpus <files...>", "measure lexicons built from ever larger parts of these posts")
    .addOption(
      new Option("--labels <source>", 'where their labels come from, as in "lexicon build"').choices(LABEL_SOURCES),
    )
    .option("--figure <file>", "draw AUC by the size of the corpus, as SVG", svgPath)
    .option("--json", "print the figures as JSON, in fractions");
  addLanguageChoice(command, LEXICONS_LANGUAGE);
  addReadOptions(command, { labels: true }).action(async (data: string, options: Options) => {
    const { lexicon: paths = [], corpus, figure } = options;
    if (paths.length === 0 && !corpus) throw new InputError("There is nothing to measure. Give --lexicon or --corpus.");
    if (figure && !corpus) throw new InputError("--figure draws AUC by the size of a corpus. Give one with --corpus.");
    if (figure) await protectInputs(figure, [data, ...paths, ...(corpus ?? [])]);
    const choice = await choiceWithLexicons(paths, options);
    requireNegators(choice);
    const { examples, failures } = await readLabelled([data], options);
    tellFailures(failures);
    const test = new PolarityTest(examples, options.scoring, await languageOf(choice));

    const lexicons: LexiconResult[] = [];
    for (const path of paths) lexicons.push(...(await evaluateLexicon(path, test)));
    const { sizes = [], tally } = corpus
      ? await evaluateBySize(corpus, test, { ...options, ...choice, onProgress: showProgress })
      : {};
    if (tally) tell(`The corpus gave ${describeTally(tally)}.`);
    if (figure) await writeFigure(figure, sizeFigure(sizes));
    const tables = [lexiconRows(lexicons), sizeRows(sizes)].filter((rows) => rows.length > 1);
    console.log(options.json ? JSON.stringify({ lexicons, sizes }) : tables.map(formatTable).join("\n\n"));
  });
}

function lexiconRows(results: readonly LexiconResult[]): string[][] {
  return [
    ["lexicon", "part", "negation", "coverage", "P+", "R+", "P-", "R-", "F", "AUC"],
    ...results.map(({ lexicon, part, negation, coverage, positive, negative, fAvg, auc }) => [
      lexicon,
      part,
      negation,
      ...[coverage, positive.precision, positive.recall, negative.precision, negative.recall, fAvg, auc].map(percent),
    ]),
  ];
}

function sizeRows(sizes: readonly SizeResult[]): string[][] {
  const rows = sizes.map(({ posts, base, positional }) => [String(posts), percent(base), percent(positional)]);
  return [["posts", "AUC, base", "AUC, positional"], ...rows];
}
