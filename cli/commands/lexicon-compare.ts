import { join } from "node:path";
import type { Command } from "commander";
import { readLexicon } from "../../library/read-lexicon.ts";
import { InputError } from "../../shared/errors.ts";
import { choiceFor, type LanguageChoice, languageOf } from "../../shared/languages/language-choice.ts";
import { SCORE_THRESHOLDS } from "../../shared/lexicon-study/comparison.ts";
import { negationFigure, orderFigure } from "../../shared/lexicon-study/figures.ts";
import { percent } from "../../shared/percent.ts";
import type { ReadOptions } from "../../shared/records/layout.ts";
import { addLanguageChoice, addReadOptions, LEXICONS_LANGUAGE } from "../options.ts";
import { compareLexicons, type LexiconComparison } from "../studies/compare-lexicons.ts";
import { countTokens } from "../studies/count-tokens.ts";
import { writeFigure } from "../studies/write-figure.ts";
import { formatTable, tellFailures } from "../terminal.ts";

interface Options extends ReadOptions, LanguageChoice {
  readonly posts?: string;
  readonly figures?: string;
  readonly json?: boolean;
}

export function addLexiconCompare(lexicon: Command): void {
  const command = lexicon
    .command("compare")
    .description("compare a lexicon with others: size, coverage, polarity, order, and the effect of negation")
    .argument("<lexicon>", "the file or folder of the lexicon to study")
    .argument("<reference...>", "those to compare it with")
    .option("--posts <file>", "also give coverage as a share of these posts' tokens")
    .option("--figures <folder>", "draw order.svg and negation.svg there")
    .option("--json", "print the figures as JSON, in fractions");
  addLanguageChoice(command, LEXICONS_LANGUAGE);
  addReadOptions(command, { labels: false }).action(async (path: string, others: string[], options: Options) => {
    const [studied, ...references] = await Promise.all(
      [path, ...others].map((each) => readLexicon(each, { withoutPairs: true })),
    );
    const language = await languageOf(choiceFor([studied, ...references], options));
    const tokens = options.posts === undefined ? undefined : await countTokens(options.posts, options, language);
    if (tokens) tellFailures(tokens.failures);
    const comparison = compareLexicons(studied, references, language, tokens?.counts);
    if (options.figures) await drawFigures(options.figures, comparison);
    console.log(options.json ? JSON.stringify(comparison) : formatComparison(comparison));
  });
}

async function drawFigures(folder: string, { lexicons, references }: LexiconComparison): Promise<void> {
  const curves = references.flatMap(({ name, order }) => (order ? { name, order } : []));
  if (curves.length === 0)
    throw new InputError("The figures need people's scores. Add a manual lexicon as a reference.");
  await writeFigure(join(folder, "order.svg"), orderFigure(curves));
  const effects = references.find(({ negation }) => negation)?.negation;
  if (effects) await writeFigure(join(folder, "negation.svg"), negationFigure(lexicons[0].name, effects));
}

const share = (fraction: number): string => (Number.isNaN(fraction) ? "-" : `${percent(fraction)}%`);

function formatComparison({ lexicons, references }: LexiconComparison): string {
  const gaps = references.find(({ order }) => order)?.order?.map(({ threshold }) => threshold.toFixed(1)) ?? [];
  const tables = {
    Entries: [
      ["", "context", "size", "positive", "negative"],
      ...lexicons.flatMap(({ name, entries }) =>
        entries.map(({ context, size, positive, negative }) => [
          name,
          context,
          size,
          String(positive),
          String(negative),
        ]),
      ),
    ],
    "Words that the row's lexicon has and the column's lacks": [
      ["", ...lexicons.map(({ name }) => name)],
      ...lexicons.map(({ name, extra }) => [
        name,
        ...extra.map(({ words, tokenShare }) =>
          Number.isNaN(tokenShare) ? `${words}` : `${words} (${share(tokenShare)})`,
        ),
      ]),
    ],
    "Shared words with the same polarity": [
      ["", "shared", ...SCORE_THRESHOLDS.map((threshold) => `|score| ≥ ${threshold}`)],
      ...references.map(({ name, polarity }) => [
        name,
        String(polarity[0].count),
        ...polarity.map((each) => share(each.share)),
      ]),
    ],
    "Pairs in the same order, by their least distance on the reference's scale": [
      ["", ...gaps],
      ...references.flatMap(({ name, order }) => (order ? [[name, ...order.map((each) => share(each.share))]] : [])),
    ],
    "Words whose polarity negation reverses": [
      ["", "positive", "negative"],
      ...references.flatMap(({ name, negation }) =>
        negation
          ? [[name, ...Object.values(negation).map(({ reversed, points }) => `${share(reversed)} of ${points.length}`)]]
          : [],
      ),
    ],
  };
  return Object.entries(tables)
    .filter(([, rows]) => rows.length > 1)
    .map(([title, rows]) => `${title}\n${formatTable(rows)}`)
    .join("\n\n");
}
