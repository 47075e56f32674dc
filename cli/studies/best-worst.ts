import { nameOf } from "../../lexicon-jobs/local/file-store.ts";
import { openFile, openTable } from "../../library/files/record-files.ts";
import type { Judgement } from "../../shared/best-worst/scores.ts";
import { InputError, listed, quote } from "../../shared/errors.ts";
import { columnNamed } from "../../shared/records/detect/columns.ts";
import type { ReadOptions } from "../../shared/records/layout.ts";
import { forEachRecord } from "../../shared/records/read/record-reader.ts";

/** The header of the files that Kiritchenko and Mohammad's own scripts read. */
export const JUDGEMENT_COLUMNS = ["Item1", "Item2", "Item3", "Item4", "BestItem", "WorstItem"] as const;

export interface JudgementOptions extends ReadOptions {
  /** By default Item1, Item2 and so on. */
  readonly itemColumns?: readonly string[];
  readonly bestColumn?: string;
  readonly worstColumn?: string;
}

/** The lines of a text file, or the text column of a table. */
export async function readItems(path: string, options: ReadOptions = {}): Promise<string[]> {
  const items: string[] = [];
  await forEachRecord(await openFile(path, options), (record) => {
    if (record.error) throw new InputError(record.locate(record.error));
    items.push(record.cells.string(record.layout.text).trim());
  });
  return items.filter((item) => item !== "");
}

/** Rows with no answer are counted. Any other fault stops it, since a lost answer would move the scores unseen. */
export async function readJudgements(
  path: string,
  options: JudgementOptions = {},
): Promise<{ judgements: Judgement[]; unanswered: number }> {
  const { bestColumn = "BestItem", worstColumn = "WorstItem" } = options;
  const records = await openTable(path, options.itemColumns?.[0] ?? "Item1", "--item-columns", options);
  const { layout } = records;
  const itemNames = options.itemColumns ?? layout.columns.filter((name) => /^item[\s_-]*\d+$/i.test(name));
  const itemColumns = itemNames.map((name) => columnNamed(layout, name, "--item-columns"));
  const answerColumns = [
    columnNamed(layout, bestColumn, "--best-column"),
    columnNamed(layout, worstColumn, "--worst-column"),
  ];

  const judgements: Judgement[] = [];
  let unanswered = 0;
  await forEachRecord(records, (record) => {
    if (record.error) throw new InputError(record.locate(record.error));
    const cell = (column: number): string => record.cells.string(column).trim();
    const items = itemColumns.map(cell).filter((item) => item !== "");
    const [best, worst] = answerColumns.map((column) => itemMeant(cell(column), items));
    const stray = [best, worst].find((answer) => !items.includes(answer));
    if (best === "" && worst === "") unanswered++;
    else if (stray === undefined) judgements.push({ items, best, worst });
    else {
      const problem = stray === "" ? "One answer is missing" : `The answer ${quote(stray)} is not among the items`;
      throw new InputError(record.locate(`${problem}. Give one of ${listed(items)}.`));
    }
  });
  if (judgements.length === 0) {
    throw new InputError(`${nameOf(path)} has no answers. Fill in its ${bestColumn} and ${worstColumn} columns.`);
  }
  return { judgements, unanswered };
}

const folded = (item: string): string => item.normalize("NFKC").toLowerCase();

/** People type their answers, and a spreadsheet capitalises them. */
function itemMeant(answer: string, items: readonly string[]): string {
  if (items.includes(answer)) return answer;
  const alike = items.filter((item) => folded(item) === folded(answer));
  return alike.length === 1 ? alike[0] : answer;
}

/** Two items that may be one. They are scored apart, since "GOOD" can be meant as stronger than "good". */
export function lookalikesAmong(items: readonly string[]): [string, string] | undefined {
  const last = new Map(items.map((item) => [folded(item), item]));
  const first = items.find((item) => last.get(folded(item)) !== item);
  return first === undefined ? undefined : [first, last.get(folded(first)) as string];
}
