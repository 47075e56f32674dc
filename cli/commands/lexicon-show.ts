import type { Command } from "commander";
import type { ClassFolder } from "../../lexicon-jobs/lexicon/manifest.ts";
import { readClassFolders } from "../../lexicon-jobs/lexicon/read-folder.ts";
import { files } from "../../lexicon-jobs/local/file-store.ts";
import { SIDES } from "../../shared/lexicon/seeds.ts";
import { lexiconLanguageOption, wholeNumber } from "../options.ts";
import type { TermEntries } from "../studies/lexicon-folder.ts";
import { lookUpTerms, strongestTerms } from "../studies/lexicon-folder.ts";
import { formatJsonLines, formatTable, signed } from "../terminal.ts";

interface Options {
  readonly top: number;
  readonly language?: string;
  readonly json?: boolean;
}

export function addLexiconShow(lexicon: Command): void {
  lexicon
    .command("show")
    .description("look terms up, affirmed and negated")
    .argument("<folder>", 'made by "lexicon build"')
    .argument("[term...]", "words or bigrams; without any, the strongest words of each polarity or class")
    .option("--top <n>", "how many of each to list", wholeNumber(1, 1000), 10)
    .addOption(lexiconLanguageOption())
    .option("--json", "print one JSON object a line")
    .action(async (folder: string, terms: string[], options: Options) => {
      const classes = await readClassFolders(files, folder);
      const rows = classes ? await classRows(classes, terms, options) : await rowsOf(folder, terms, options);
      console.log(options.json ? formatJsonLines(rows) : formatRows(rows, classes !== undefined));
    });
}

type Row = TermEntries & { readonly class?: string };

async function rowsOf(
  folder: string,
  terms: readonly string[],
  { top, language }: Options,
  negatives = top,
): Promise<Row[]> {
  return lookUpTerms(folder, terms.length > 0 ? terms : await strongestTerms(folder, top, negatives), language);
}

/** Each term in every class, or without terms each class's strongest words. */
async function classRows(classes: readonly ClassFolder[], terms: readonly string[], options: Options): Promise<Row[]> {
  const byClass: Row[][] = [];
  for (const { name, folder } of classes)
    byClass.push((await rowsOf(folder, terms, options, 0)).map((row) => ({ class: name, ...row })));
  return terms.length > 0 ? terms.flatMap((_, at) => byClass.map((rows) => rows[at])) : byClass.flat();
}

function formatRows(found: readonly Row[], hasClasses: boolean): string {
  const scores = ["base", "affirmed", "negated", "(first)", "(later)"];
  const header = hasClasses ? ["term", "class", ...scores, "in class", "in rest"] : ["term", ...scores, ...SIDES];
  const rows = found.map(({ class: name, term, base, affirmative, negated, negatedFirst, negatedLater }) => [
    term,
    ...(name === undefined ? [] : [name]),
    ...[base, affirmative, negated, negatedFirst, negatedLater].map((entry) => (entry ? signed(entry.score, 3) : "-")),
    ...[base?.positive, base?.negative].map((count) => String(count ?? "-")),
  ]);
  return formatTable([header, ...rows]);
}
