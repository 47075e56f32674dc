import { atPlace, InputError } from "../../errors.ts";
import type { ByteStream } from "../../records/byte-streams.ts";
import { asStrings } from "../../records/containers/content.ts";
import { unwrap } from "../../records/containers/unwrap.ts";
import { DELIMITERS, rowsOf, SAMPLE_ROWS, strictDialect } from "../../records/detect/readings.ts";
import { textOf } from "../../records/read/decode.ts";
import { type NamedTarget, TargetList } from "./target-list.ts";

const NAME_HEADING = /^((target|brand|company|entity|product|topic)s?|entities|companies|(\w+[ _])?names?)$/i;
const SPELLING_HEADING = /spelling|alias|synonym|variant|^(aka|other|handle|hashtag|ticker)s?[ _]?\d*$/i;
const ASIDE_HEADING = /^(id|notes?|comments?|remarks?|description|category|type|status)$/i;
/** A title may stand above the header. */
const HEADER_ROWS = 5;

/** Reads a table with a target on each row: its name, and then its other spellings. */
export async function readTargetTable(name: string, source: ByteStream): Promise<NamedTarget[]> {
  const rows = (await cellsIn(name, source))
    .map((cells) => cells.map((cell) => cell.trim()))
    .filter((cells) => cells.some(Boolean) && !/^(# |sep=)/.test(cells[0]));
  const header = rows.slice(0, HEADER_ROWS).findIndex(isHeader);
  const columns = header < 0 ? undefined : columnsOf(rows[header]);
  const targets = rows.slice(header + 1).flatMap((cells) => {
    const [own, ...others] = (columns?.(cells) ?? cells).filter(Boolean);
    const spellings = others.flatMap((cell) => cell.split(/[;|]/).map((each) => each.trim())).filter(Boolean);
    return own === undefined ? [] : [{ name: own, spellings }];
  });
  if (targets.length === 0)
    throw new InputError(`${name} has no targets. Put a name on each row, and its other spellings in the next cells.`);
  atPlace(name, () => TargetList.of(targets));
  return targets;
}

/** "Target" is also a shop, so it heads a table only beside a heading for spellings. */
function isHeader(cells: readonly string[], row: number): boolean {
  const [first] = cells.filter(Boolean);
  if (cells.some((cell) => SPELLING_HEADING.test(cell)))
    return row === 0 || cells.some((cell) => NAME_HEADING.test(cell));
  return row === 0 && first !== "Target" && NAME_HEADING.test(first);
}

/** Makes the function that gives a row's name and then its spellings. A column before the name's may be an index. */
function columnsOf(headings: readonly string[]): (cells: readonly string[]) => string[] {
  const named = headings.findIndex((cell) => NAME_HEADING.test(cell));
  const own = named < 0 ? headings.findIndex(Boolean) : named;
  const isSpelling = (at: number): boolean =>
    at > own ? !ASIDE_HEADING.test(headings[at] ?? "") : at < own && SPELLING_HEADING.test(headings[at]);
  return (cells) => [cells[own], ...cells.filter((_, at) => isSpelling(at))];
}

async function cellsIn(name: string, source: ByteStream): Promise<(readonly string[])[]> {
  const content = await unwrap(name, source, { rank: (rows) => Number(rows.length > 0) });
  if ("rows" in content) {
    const batches: string[][][] = [];
    for await (const batch of content.rows) batches.push(asStrings(batch));
    return batches.flat();
  }
  const bytes = Buffer.from(await textOf(name, content.bytes));
  const dialects = DELIMITERS.map((delimiter) => strictDialect(name, delimiter));
  const fits = dialects.map(
    (dialect) => rowsOf(dialect, bytes, SAMPLE_ROWS).filter((row) => row.cells.length > 1 && !row.isMalformed).length,
  );
  return rowsOf(dialects[fits.indexOf(Math.max(...fits))], bytes, Infinity).map(({ cells, line, isMalformed }) => {
    if (isMalformed) throw new InputError(`${name}, line ${line}: A quoted cell is not closed. End it with a quote.`);
    return cells;
  });
}
