import { InputError, listed, option, quote } from "../../errors.ts";
import { groupColumnsOf, type Layout, NO_COLUMN, type ReadOptions, type Role, rolesBy } from "../layout.ts";
import { ASIDE, isBeside, isFullerName, isRemoved, isTitle, wordsOf } from "../read/whole-post.ts";
import { holdsNoWords, holdsProse, mostly, wordsPerValue } from "./values.ts";

/** A table's column or a JSON path, with what the first records have in it. */
export interface Column {
  readonly name: string;
  readonly values: readonly string[];
}

/** Each role's usual names, in ranks. A match in an earlier rank settles it. */
const USUAL_NAMES: Partial<Record<Role, readonly RegExp[]>> = {
  text: [
    /^text$/,
    /^(full ?text|selftext|raw ?content|text original)$/,
    /^(tweet|content|body|message|post|comment|review|sentence)( (text|body|content))?$/,
  ],
  id: [/^id str$/, /^id$/, /^(tweet|post|status|text) ?id$/],
  title: [/^title$/],
  label: [/^labels?$/, /^(sentiment|polarity)$/, /^(\w+ sentiment|class|target)$/],
  spanStart: [/^start$/],
  spanEnd: [/^end$/],
  term: [/^term$/],
};
const TEXT_NAMES = USUAL_NAMES.text ?? [];

/** A word that makes one column of prose likelier than another. */
export const TEXT_HINT =
  /text|tweet|content|body|message|post|comment|review|sentence|caption|snippet|feedback|response/i;

/** The option that names a role's column. */
const CHOICES: Partial<Record<Role, keyof ReadOptions>> = {
  text: "textColumn",
  id: "idColumn",
  label: "labelColumn",
  target: "targetColumn",
  time: "time",
};

export const namesIn = (options: ReadOptions): string[] =>
  [
    ...Object.values(CHOICES).map((choice) => options[choice] as string),
    ...groupColumnsOf(options),
    ...(options.keep ?? []),
  ].filter(Boolean);

export const isTextName = (name: string): boolean => TEXT_NAMES.some((pattern) => pattern.test(wordsOf(name)));
export const leafOf = (path: string): string => path.slice(path.lastIndexOf(".") + 1);

/** The indexes of the items that pass the first test that any passes. */
function bestMatches<Item>(items: readonly Item[], tests: readonly ((item: Item) => boolean)[]): number[] {
  for (const test of tests) {
    const matches = [...items.keys()].filter((index) => test(items[index]));
    if (matches.length > 0) return matches;
  }
  return [];
}

/** "Best Item" is "BestItem", and "3" is the "column_3" of a table with no header. */
export function namedColumns(columns: readonly string[], name: string): number[] {
  const joined = (each: string): string => wordsOf(each).replaceAll(" ", "");
  const wanted = joined(name);
  return bestMatches(columns, [
    (column) => column === name,
    (column) => joined(column) === wanted || column === `column_${name}`,
    (column) => joined(leafOf(column)) === wanted,
  ]);
}

/** By its name, or else by the prose that it holds. Paths that end alike are one choice. */
function textColumnsOf(columns: readonly Column[], { textColumn }: ReadOptions): number[] {
  if (textColumn !== undefined)
    return namedColumns(
      columns.map(({ name }) => name),
      textColumn,
    );
  const isNamed = (pattern: RegExp) => (column: Column) => pattern.test(wordsOf(column.name));
  const isLeafNamed = (pattern: RegExp) => (column: Column) => pattern.test(wordsOf(leafOf(column.name)));
  const prose = new Set(columns.filter(({ values }) => holdsProse(values)));
  const isOwnProse = (column: Column): boolean => prose.has(column) && !isBeside(column.name.replace(/[^.]*$/, ""));
  const both =
    (...tests: ((column: Column) => boolean)[]) =>
    (column: Column) =>
      tests.every((test) => test(column));
  const matches = bestMatches(columns, [
    ...TEXT_NAMES.flatMap((pattern) => [
      both(isNamed(pattern), (column) => prose.has(column)),
      both(isNamed(pattern), ({ values }) => !holdsNoWords(values)),
    ]),
    ...[...TEXT_NAMES, TEXT_HINT].map((pattern) => both(isLeafNamed(pattern), isOwnProse)),
    both(isOwnProse, ({ name }) => !ASIDE.test(name)),
    ({ name, values }) => isTextName(leafOf(name)) && !ASIDE.test(name) && !holdsNoWords(values),
    both(isLeafNamed(TEXT_HINT), ({ values }) => wordsPerValue(values) >= 1.5),
    (column) => prose.has(column),
    isNamed(TEXT_NAMES[0]),
  ]).sort((a, b) => columns[a].name.split(".").length - columns[b].name.split(".").length);
  const [first] = matches.map((index) => columns[index].name);
  const isAlike = (index: number): boolean =>
    columns[index].name !== first && leafOf(columns[index].name) === leafOf(first);
  return matches.filter((index) => !isAlike(index));
}

export function textColumnOf(name: string, columns: readonly Column[], options: ReadOptions): number {
  const what = options.textColumn === undefined ? "text column" : `column ${quote(options.textColumn)}`;
  return onlyOne(
    { name, columns: columns.map((column) => column.name) },
    textColumnsOf(columns, options),
    what,
    option("textColumn"),
  );
}

type Assigned = Pick<Layout, Role | "fuller" | "kept" | "groups">;

/** Finds the other roles beside a file's text. Any column that the user named must be there. */
export function assignRoles(name: string, sample: readonly Column[], text: number, options: ReadOptions): Assigned {
  const table = { name, columns: sample.map((column) => column.name) };
  const words = table.columns.map(wordsOf);
  const roles = rolesBy((role) => {
    const choice = CHOICES[role];
    const chosen = choice && (options[choice] as string | undefined);
    if (role === "text") return text;
    if (choice && chosen !== undefined) return columnNamed(table, chosen, option(choice));
    const matches = bestMatches(
      words,
      (USUAL_NAMES[role] ?? []).map((pattern) => (column) => pattern.test(column)),
    );
    return matches.length === 1 && matches[0] !== text ? matches[0] : NO_COLUMN;
  });
  const kept = (options.keep ?? []).map((field) => [field, columnNamed(table, field, option("keep"))] as const);
  const groups = groupColumnsOf(options).map((column) => columnNamed(table, column, option("by")));
  if (options.textColumn !== undefined) return { ...roles, title: NO_COLUMN, kept, groups };
  const fuller = fullerColumns(sample, text);
  const isReddit =
    /^(selftext|body)$/.test(words[text]) || words.includes("subreddit") || sample[text].values.some(isRemoved);
  // One that many posts share is their thread's.
  const titles = sample[roles.title]?.values.filter(isTitle) ?? [];
  const hasTitles = words[text] === "selftext" || (isReddit && new Set(titles).size >= 0.8 * titles.length);
  return { ...roles, title: hasTitles ? roles.title : NO_COLUMN, fuller, kept, groups };
}

/** Those whose name says so, or that go on where the texts break off. */
function fullerColumns(sample: readonly Column[], text: number): number[] {
  const cut = sample[text].values.flatMap((whole, row) => {
    const stem = /^(?:RT @\w+: )?(.{15,500}?) ?(?:…|\.\.\.)(?: \S+)?$/s.exec(whole)?.[1];
    return stem ? [{ row, stem, whole }] : [];
  });
  const goesOn = ({ values }: Column): boolean =>
    mostly(cut, ({ row, stem, whole }) => values[row].startsWith(stem) && values[row].length > whole.length + 3);
  return [...sample.keys()].filter((at) => at !== text && (isFullerName(sample[at].name) || goesOn(sample[at])));
}

/** Tells of a choice that no name settled, and of texts that come from several columns. */
export function noteColumns(
  { name, columns, text, title, fuller }: Layout,
  options: ReadOptions,
  path = columns[text],
): void {
  const note = (what: string): void => options.onNote?.(`${name}: ${what} To choose, give ${option("textColumn")}.`);
  if (options.textColumn === undefined && !isTextName(path)) note(`The text is taken from ${quote(path)}.`);
  if (title !== NO_COLUMN) note(`Each ${quote(columns[title])} is scored together with its ${quote(path)}.`);
  if (fuller?.length) note(`Cut texts are taken whole from ${listed(fuller.map((at) => columns[at]))}.`);
}

type Table = Pick<Layout, "name" | "columns">;

/** The column that the user named with `flag`. */
export function columnNamed(table: Table, column: string, flag: string): number {
  return onlyOne(table, namedColumns(table.columns, column), `column ${quote(column)}`, flag);
}

function onlyOne({ name, columns }: Table, matches: readonly number[], what: string, flag: string): number {
  if (matches.length === 1) return matches[0];
  if (matches.length === 0) {
    throw new InputError(`${name} has no ${what}. Its columns are ${listed(columns)}. Name one with ${flag}.`);
  }
  const rivals = listed(matches.map((index) => columns[index]));
  throw new InputError(`${name} has more than one likely ${what}: ${rivals}. Choose one with ${flag}.`);
}
