import { decodeXML } from "entities/decode";
import { InputError, listed, option, quote } from "../../errors.ts";
import type { Parts, SheetChoice, Table } from "./content.ts";
import { type CellTables, isDateFormat, sheetRows, unescaped } from "./sheet.ts";
import { requireRoom } from "./source.ts";
import { elementsOf, type XmlElement } from "./xml.ts";

interface Sheet {
  readonly title: string;
  readonly size: number;
  rows(): AsyncIterable<string[][]>;
}

const RANKED_ROWS = 50;
/** What a value that is kept costs beside its text. */
const VALUE_BYTES = 64;

/** Holds the shared strings in memory, and streams one sheet. */
export async function openWorkbook(name: string, parts: Parts, choice: SheetChoice): Promise<Table> {
  async function gather<T>(path: string | undefined, tags: string[], keep: (element: XmlElement) => T): Promise<T[]> {
    const [part, kept] = [parts.get(path ?? ""), [] as T[]];
    if (!part) return kept;
    for await (const elements of elementsOf(part.read(), tags)) {
      requireRoom(name, `its ${path}`, part.size + VALUE_BYTES * kept.length, "Save the sheet as CSV.");
      for (const element of elements) kept.push(keep(element));
    }
    return kept;
  }
  const links = await gather(
    "xl/_rels/workbook.xml.rels",
    ["Relationship"],
    ({ attributes: { Id, Type, Target } }) => ({
      id: Id,
      type: Type?.split("/").at(-1),
      path: Target?.startsWith("/") ? Target.slice(1) : `xl/${Target}`,
    }),
  );
  const pathOf = (type: string): string => links.find((link) => link.type === type)?.path ?? `xl/${type}.xml`;
  const book = await gather("xl/workbook.xml", ["workbookPr", "sheet"], (element) => element);
  const styles = await gather(pathOf("styles"), ["numFmt", "xf"], (element) => element);
  const under = (parent: string): XmlElement["attributes"][] =>
    [...book, ...styles].filter((element) => element.parent === parent).map(({ attributes }) => attributes);
  const codes = new Map(under("numFmts").map(({ numFmtId, formatCode = "" }) => [numFmtId, decodeXML(formatCode)]));
  const tables: CellTables = {
    strings: await gather(pathOf("sharedStrings"), ["si"], ({ text }) => unescaped(text)),
    isDate: under("cellXfs").map(({ numFmtId }) => isDateFormat(Number(numFmtId), codes.get(numFmtId))),
    is1904: under("workbook").some(({ date1904 }) => date1904 === "1" || date1904 === "true"),
  };
  const paths = new Map(links.map(({ id, path }) => [id, path]));
  const sheets = under("sheets").map((attributes): Sheet => {
    const [, id] = Object.entries(attributes).find(([key]) => key.endsWith(":id")) ?? [];
    const part = parts.get(paths.get(id) ?? "");
    if (!part) throw new Error("a sheet is missing");
    return { title: decodeXML(attributes.name ?? ""), size: part.size, rows: () => sheetRows(part.read(), tables) };
  });
  if (sheets.length === 0) throw new Error("it has no sheets");
  return { rows: (await chooseSheet(name, sheets, choice)).rows(), hasHeader: false };
}

async function chooseSheet(name: string, sheets: Sheet[], choice: SheetChoice): Promise<Sheet> {
  const list = (some: Sheet[]): string => listed(some.map(({ title }) => title));
  if (choice.sheet !== undefined) {
    const named = sheets.find(({ title }) => title.toLowerCase() === choice.sheet?.toLowerCase());
    if (!named) throw new InputError(`${name} has no sheet ${quote(choice.sheet)}. Its sheets are ${list(sheets)}.`);
    return named;
  }
  const ranks: number[] = [];
  for (const sheet of sheets) {
    const first: string[][] = [];
    for await (const rows of sheet.rows()) if (first.push(...rows.slice(0, RANKED_ROWS)) >= RANKED_ROWS) break;
    ranks.push(first.length > 0 ? choice.rank(first.slice(0, RANKED_ROWS)) : -1);
  }
  const highest = ranks.reduce((a, b) => Math.max(a, b));
  const best = sheets.filter((_, at) => ranks[at] === highest);
  if (highest > 0 && best.length > 1)
    throw new InputError(
      `${name} has posts in more than one sheet: ${list(best)}. Choose one with ${option("sheet")}.`,
    );
  return best.reduce((largest, sheet) => (sheet.size > largest.size ? sheet : largest));
}
