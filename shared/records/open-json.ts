import { LIMITS } from "../limits.ts";
import { gathered } from "./byte-streams.ts";
import { findText, jsonLayout } from "./detect/json-layout.ts";
import { rowsOf } from "./detect/readings.ts";
import { type Opened, PATIENCE, withHead } from "./head.ts";
import type { Format, ReadOptions } from "./layout.ts";
import { isObject, parseJson } from "./read/json.ts";
import { withValuesOnLines } from "./read/json-document.ts";
import { requirePageRoom, unpack } from "./read/posts.ts";

/** Twitter's personal archive is a script that assigns an array. */
const ASSIGNMENT = /^\s*(window\.YTD\.[\w.]+|Grailbird\.data\.\w+)\s*=/;
const JSON_OPENING = /^\s*((\[\s*)*\{\s*["'][^\n]*?["']\s*:|\[\s*\[\s*["\d]|\[\s*"[^\n]*?",\s*")/;

const firstLines = (name: string, head: Buffer): string[] =>
  rowsOf({ name, format: "text", delimiter: "", columns: [] }, head).map(({ cells }) => cells[0]);

/** Opens a text that is JSON as lines of one post each. Undefined for any other. `named` is the format that its name gives. */
export async function openJson(
  name: string,
  named: Format | undefined,
  { head, from, offset }: { head: Buffer } & Pick<Opened, "from" | "offset">,
  options: ReadOptions,
): Promise<Opened | undefined> {
  const opening = head.toString("latin1", 0, 1000);
  const assignment = ASSIGNMENT.exec(opening)?.[0].length ?? 0;
  const mayBeJson = !options.format && named !== "csv" && named !== "tsv";
  const lines =
    named === "jsonl" || (mayBeJson && (assignment > 0 || JSON_OPENING.test(opening))) ? firstLines(name, head) : [];
  if (lines.length === 0) return undefined;

  const [first] = lines;
  // A long line is not parsed twice to find out.
  const isOpen =
    first.length > LIMITS.textBytes ||
    "[{".includes(first.trimEnd().slice(-1)) ||
    !lines.some((line) => isObject(parseJson(line)));
  const isDocument = assignment > 0 || /^\s*\[/.test(first) || (/^\s*\{/.test(first) && isOpen);
  let json = isDocument ? await withHead(withValuesOnLines(name, from(assignment)), LIMITS.pageBytes) : { head, from };
  requirePageRoom(name, json.head.length);
  const place = findText(name, firstLines(name, json.head), options);
  if (!place.isDirect)
    json = await withHead(gathered(unpack(name, json.from(0), place.path), PATIENCE), LIMITS.recordBytes);
  const isConverted = isDocument || !place.isDirect;
  const layout = { ...jsonLayout(name, firstLines(name, json.head), place, options), isConverted };
  return { layout, bytes: 0, lines: 0, from: json.from, offset: isConverted ? undefined : offset };
}
