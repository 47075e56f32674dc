import { InputError } from "../../errors.ts";
import { type Layout, NO_COLUMN, type ReadOptions, ROLES, rolesBy } from "../layout.ts";
import { cellOf, DEEPEST, fieldOf, isObject, type JsonObject, NOT_AN_OBJECT, parseJson } from "../read/json.ts";
import { kindOf, postOf } from "../read/json-rows.ts";
import { asMember, isText, opened, TEXT_FIELDS } from "../read/posts.ts";
import { assignRoles, type Column, leafOf, namesIn, noteColumns, textColumnOf } from "./columns.ts";
import { SAMPLE_ROWS } from "./readings.ts";
import { holdsProse } from "./values.ts";

/** Where a file's texts are: the keys from a record down to one. Steps into lists are left out. */
export interface TextPlace {
  readonly path: readonly string[];
  /** Whether each line is one post as it stands. */
  readonly isDirect: boolean;
}

interface Leaf extends Column {
  readonly path: readonly string[];
  readonly values: string[];
  readonly isInList: boolean;
}

/** Takes each path for a column, so that JSON's text is found as a table's is. */
export function findText(name: string, lines: readonly string[], options: ReadOptions): TextPlace {
  const values = lines.map(parseJson).filter((value) => value !== undefined);
  if (values.length === 0) throw new InputError(`${name} is not JSON that holds posts. ${NOT_AN_OBJECT}`);
  const leaves = new Map<string, Leaf>();
  for (const value of values) {
    const record = isObject(value) ? postOf(value) : asMember(value);
    if (record) gatherLeaves(record, [], 0, leaves);
  }
  // A stream may open with nothing but notices.
  if (leaves.size === 0) return { path: [options.textColumn ?? "text"], isDirect: values.every(isObject) };
  // Beside a list of posts, a lone "message" is the page's own.
  const isPage =
    options.textColumn === undefined && [...leaves.values()].some((leaf) => leaf.isInList && holdsProse(leaf.values));
  const columns = [...leaves.values()].filter(
    (leaf) => !isPage || leaf.isInList || TEXT_FIELDS.includes(leafOf(leaf.name)) || new Set(leaf.values).size > 1,
  );
  const { path, isInList } = columns[textColumnOf(name, columns, options)];
  const isNamedPath =
    options.textColumn === path.join(".") && values.some((value) => isText("", fieldOf(value, path.join("."))));
  if (isNamedPath) return { path: [path.join(".")], isDirect: true };
  return { path, isDirect: path.length === 1 && !isInList && values.some(isObject) };
}

function gatherLeaves(given: unknown, path: readonly string[], lists: number, leaves: Map<string, Leaf>): void {
  const value = path.length + lists < DEEPEST ? opened(given) : undefined;
  if (Array.isArray(value))
    for (const member of value.slice(0, SAMPLE_ROWS)) gatherLeaves(asMember(member), path, lists + 1, leaves);
  if (!isObject(value)) return;
  let containers = 0;
  for (const [key, field] of Object.entries(value)) {
    if (!isText(key, field)) {
      if (containers++ < SAMPLE_ROWS) gatherLeaves(field, [...path, key], lists, leaves);
      continue;
    }
    const name = [...path, key].join(".");
    if (!leaves.has(name)) leaves.set(name, { name, path: [...path, key], values: [], isInList: lists > 0 });
    leaves.get(name)?.values.push(Array.isArray(field) ? "" : cellOf(field));
  }
}

/** The lines are one post each, with the text in the last field of `path`. */
export function jsonLayout(name: string, lines: readonly string[], { path }: TextPlace, options: ReadOptions): Layout {
  const posts = lines.map(parseJson).filter(isObject).map(postOf).filter(isObject);
  const textField = path[path.length - 1];
  // A post has taken in its wrappers' fields, so a path through them leads to the post itself.
  const unwrapped = (field: string): string =>
    path.slice(0, -1).reduce((rest, key) => (rest.startsWith(`${key}.`) ? rest.slice(key.length + 1) : rest), field);
  const isThere = (field: string): boolean =>
    posts.length === 0 || posts.some((post) => Object.hasOwn(post, unwrapped(field).split(".")[0]));
  // A later line may have an id or a title even if none of the first ones does.
  const names = [...new Set([textField, ...posts.flatMap(Object.keys), ...namesIn(options).filter(isThere)])];
  for (const field of ["id", "title"]) if (!names.some((each) => each.toLowerCase() === field)) names.push(field);
  const sample = names.map((field) => ({ name: field, values: posts.map((post) => stringIn(post, field)) }));
  const isAlone = options.textColumn !== undefined && !/^(full_)?text$/.test(textField);
  const found = assignRoles(name, sample, 0, isAlone ? options : { ...options, textColumn: undefined });
  const taken = [
    ...new Set([
      ...ROLES.map((role) => found[role]),
      ...(found.fuller ?? []),
      ...(found.groups ?? []),
      ...found.kept.map(([, at]) => at),
    ]),
  ];
  const columns = taken.filter((at) => at !== NO_COLUMN);
  const layout = {
    name,
    format: "jsonl",
    delimiter: "",
    columns: columns.map((at) => unwrapped(names[at])),
    ...rolesBy((role) => columns.indexOf(found[role])),
    fuller: found.fuller?.map((at) => columns.indexOf(at)),
    groups: found.groups?.map((at) => columns.indexOf(at)),
    kept: found.kept.map(([field, at]) => [field, columns.indexOf(at)] as const),
    postKinds: [...new Set(posts.filter((post) => stringIn(post, textField) !== "").map(kindOf))],
  } as const;
  const hasTitles = sample[found.title]?.values.some(Boolean);
  noteColumns({ ...layout, fuller: [], title: hasTitles ? layout.title : NO_COLUMN }, options, path.join("."));
  return layout;
}

function stringIn(post: JsonObject, field: string): string {
  const value = fieldOf(post, field);
  return typeof value === "string" ? value : "";
}
