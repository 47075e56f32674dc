import { type Command, InvalidArgumentError, Option } from "commander";
import type { Output } from "../library/files/outputs.ts";
import { checkLanguage } from "../shared/languages/codes.ts";
import { FORMATS, QUOTINGS } from "../shared/records/layout.ts";
import { tellOnce } from "./terminal.ts";

export function wholeNumber(least: number, most: number): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function positiveNumber(value: string): number {
  if (Number(value) > 0 && Number.isFinite(Number(value))) return Number(value);
  throw new InvalidArgumentError("Give a number above 0.");
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const commaList = (list: string): string[] => list.split(",").map((item) => item.trim());

/** For an output that cannot go to standard output. */
export function namedPath(path: string): string {
  if (path !== "-") return path;
  throw new InvalidArgumentError("This cannot go to standard output. Give a path.");
}

/** Checked at once, since a figure is drawn after all the work. */
export function svgPath(path: string): string {
  if (/\.svg$/i.test(path)) return path;
  throw new InvalidArgumentError("Figures are drawn as SVG, so end the name in .svg.");
}

/** Where results go: the file that `--output` names, or standard output without one or for "-". */
export const outputOf = ({ output = "-" }: { output?: string }): Output => (output === "-" ? process.stdout : output);

export const INPUT_HELP = 'text, CSV, TSV, JSON, Parquet, Excel or a platform\'s export; "-" for standard input';

export const modelOption = (): Option =>
  new Option("-m, --model <file>", 'a model file, or a shipped one: "default", or "term" for phrases').default(
    "default",
  );

export const languageOption = (help = "take every text to be in this language, such as en"): Option =>
  new Option("--language <code>", help).argParser(checkLanguage);

const wordList = (words: string): string[] => words.split(/[\s,]+/).filter(Boolean);

/** The flags of LanguageChoice. `usual` is the language without them. */
export function addLanguageChoice(command: Command, usual: string): Command {
  return command
    .addOption(languageOption(`the texts' language, such as es (default: ${usual})`))
    .option("--negators <words>", "its negators, with commas, in place of any that Undertone has", wordList)
    .option("--stop-words <words>", "its function words, likewise", wordList);
}

export const LEXICONS_LANGUAGE = "the lexicon's, or else en";

export const lexiconLanguageOption = (): Option =>
  languageOption(`the terms' language, such as es (default: ${LEXICONS_LANGUAGE})`);

export const threadsOption = (): Option =>
  new Option("--threads <n>", "how many threads to use (default: one a core, at most 8)").argParser(
    wholeNumber(1, 256),
  );

export const classesOption = (): Option =>
  new Option("--classes <names>", "from 2 to 64 classes of your own, with commas").argParser(commaList);

export const verbatimOption = (): Option =>
  new Option("--verbatim", "write a table for a program, without the ' that keeps a spreadsheet from running a cell");

export const seedOption = (help: string): Option =>
  new Option("--seed <n>", help).argParser(wholeNumber(0, 2 ** 30)).default(1);

export const encodingOption = (): Option =>
  new Option("--encoding <name>", "the input's encoding, such as shift_jis (default: told from its bytes)");

/** The flags of ReadOptions that suit any table. Those added next join their group. */
export function addFileOptions(command: Command): Command {
  return command
    .optionsGroup("Reading files:")
    .addOption(encodingOption())
    .option("--sheet <name>", "the sheet of an Excel workbook")
    .option("--header", "a table's first row is its header")
    .option("--no-header", "it is a post, and the columns are 1, 2, 3 and so on")
    .addOption(new Option("--quotes <meaning>", "whether a table's quotes enclose cells or are text").choices(QUOTINGS))
    .setOptionValue("onNote", tellOnce());
}

/** The flags of ReadOptions, for files of posts. */
export function addReadOptions(command: Command, { labels }: { labels: boolean }): Command {
  addFileOptions(command)
    .addOption(new Option("--format <format>", "the input's format, if its name does not tell").choices(FORMATS))
    .option("--text-column <name>", "the column or JSON field that holds the text");
  if (!labels) return command.option("--id-column <name>", "the column or JSON field that holds the id");
  return command
    .option("--label-column <name>", "the column or JSON field that holds the label")
    .option("--label-map <pairs>", "what other labels mean, as in good=positive,spam=skip");
}
