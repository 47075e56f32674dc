export const FORMATS = ["text", "csv", "tsv", "jsonl"] as const;
export type Format = (typeof FORMATS)[number];

/** Whether a table's quotes enclose cells, or are part of the text. */
export const QUOTINGS = ["cells", "text"] as const;

/** What a user can say about a file. Whatever is left out is read off the file. */
export interface ReadOptions {
  readonly format?: Format;
  /** A WHATWG label, such as "windows-1252". A byte order mark overrides it. */
  readonly encoding?: string;
  /** Of a workbook. */
  readonly sheet?: string;
  /** Whether a table has one. */
  readonly header?: boolean;
  readonly quotes?: (typeof QUOTINGS)[number];
  readonly textColumn?: string;
  readonly idColumn?: string;
  readonly labelColumn?: string;
  /** The column that names whom or what each record is about. */
  readonly targetColumn?: string;
  /** The user's own classes, in place of the sentiments. */
  readonly classes?: readonly string[];
  /** Labels that need explaining, as in "good=positive,spam=skip". */
  readonly labelMap?: string;
  /** Fields to carry into annotated output. */
  readonly keep?: readonly string[];
  /** For a report: the columns to group by, and to take the time from. */
  readonly by?: string | readonly string[];
  readonly time?: string;
  /** Whether examples get their `term` and `place`. */
  readonly terms?: boolean;
  /** Hears what was read off the file and could be wrong, such as its encoding. */
  readonly onNote?: (note: string) => void;
}

export const groupColumnsOf = ({ by = [] }: Pick<ReadOptions, "by">): string[] => [...new Set([by].flat())];

export const NO_COLUMN = -1;

/** What a column can be for. `spanStart` and `spanEnd`, or `term`, name the phrase of a term-level record. */
export const ROLES = ["id", "text", "title", "label", "spanStart", "spanEnd", "term", "target", "time"] as const;
export type Role = (typeof ROLES)[number];

/** For each role an index into the columns, or NO_COLUMN. */
export type Roles = Readonly<Record<Role, number>>;

export function rolesBy(columnOf: (role: Role) => number): Roles {
  return Object.fromEntries(ROLES.map((role) => [role, columnOf(role)])) as Roles;
}

/** How bytes divide into rows and cells. */
export interface Dialect extends Pick<ReadOptions, "quotes"> {
  /** The file, as messages name it. */
  readonly name: string;
  /** Parquet and workbooks are handed on "packed": bytes that UTF-8 never uses end their cells and rows. */
  readonly format: Format | "packed";
  readonly delimiter: string;
  /** A table's header, or the fields to take from each JSON object. */
  readonly columns: readonly string[];
  /** The column that may hold the delimiter unquoted, as the text does after a label and a blank. */
  readonly loose?: number;
}

/** How to read a file's records. It is plain data, so that it can travel to a worker with any part of the file. */
export interface Layout extends Dialect, Roles {
  readonly hasHeader?: boolean;
  /** The columns that may hold the whole of a cut text. Undefined if the user asked for the text column alone. */
  readonly fuller?: readonly number[];
  /** The fields of `keep`, with their columns. */
  readonly kept: readonly (readonly [name: string, column: number])[];
  /** The columns of `by`. */
  readonly groups?: readonly number[];
  /** What the labels 0, 1, 2 and so on mean, where the file says so. */
  readonly classNames?: readonly string[];
  /** The kinds of JSON record that were seen to hold text. */
  readonly postKinds?: readonly unknown[];
  /** The lines were made from another format, so their numbers would tell the user nothing. */
  readonly isConverted?: boolean;
}

export const isTable = ({ format }: Pick<Layout, "format">): boolean => format !== "text" && format !== "jsonl";

const FORMAT_BY_EXTENSION = new Map<string, Format>([
  ["txt", "text"],
  ["csv", "csv"],
  ["tsv", "tsv"],
  ["tab", "tsv"],
  ["jsonl", "jsonl"],
  ["ndjson", "jsonl"],
]);

export function formatOfName(name: string): Format | undefined {
  return FORMAT_BY_EXTENSION.get(/\.(\w+)(\.gz)?$/.exec(name.toLowerCase())?.[1] ?? "");
}
