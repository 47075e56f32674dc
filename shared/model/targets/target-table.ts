import { atPlace, InputError } from "../../errors.ts";
import type { ByteStream } from "../../records/byte-streams.ts";
import { unwrap } from "../../records/containers/unwrap.ts";
import { DELIMITERS, rowsOf, SAMPLE_ROWS, strictDialect } from "../../records/detect/readings.ts";
import { textOf } from "../../records/read/decode.ts";
import { type NamedTarget, TargetList } from "./target-list.ts";

const NAME_HEADING = /^((target|brand|company|entity|product|topic)s?|entities|companies|(\w+[ _])?names?)$/i;
const SPELLING_HEADING = /spelling|alias|synonym|variant|^(aka|other|handle|hashtag|ticker)s?[ _]?\d*$/i;
/** A title may stand above the header. */
const HEADER_ROWS = 5;

/** Reads a table with a target on each row: its name, and then its other spellings. */
export async function readTargetTable(name: string, source: ByteStream): Promise<NamedTarget[]> {
  const rows = (await cellsIn(name, source))
    .map((cells) => cells.map((cell) => cell.trim()))
    .filter((cells) => cells.some(Boolean) && !/^(# |sep=)/.test(cells[0]));
  const header = rows.slice(0, HEADER_ROWS).findIndex(isHeader);
  const first = header < 0 ? 0 : rows[header].findIndex(Boolean);
  const targets = rows.slice(header + 1).flatMap((cells) => {
    const [own, ...others] = cells.slice(first).filter(Boolean);
    const spellings = others.flatMap((cell) => cell.split(/[;|]/).map((each) => each.trim())).filter(Boolean);
    return own === undefined ? [] : [{ name: own, spellings }];
  });
  if (targets.length === 0)
    throw new InputError(`${name} has no targets. Put a name on each row, and its other spellings in the next cells.`);
  atPlace(name, () => TargetList.of(targets));
  return targets;
}

/** "Target" is also a shop, so it heads a table only if more than its letters say so. */
function isHeader(cells: readonly string[], row: number): boolean {
  const [first, second = ""] = cells.filter(Boolean);
  return SPELLING_HEADING.test(second)
    ? NAME_HEADING.test(first) || row === 0
    : row === 0 && first !== "Target" && NAME_HEADING.test(first);
}

async function cellsIn(name: string, source: ByteStream): Promise<(readonly string[])[]> {
  const content = await unwrap(name, source, { rank: (rows) => Number(rows.length > 0) });
  if ("rows" in content) {
    const batches: string[][][] = [];
    for await (const batch of content.rows) batches.push(batch);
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
