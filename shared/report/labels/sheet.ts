import { InputError, listed, option, quote } from "../../errors.ts";
import { type Label, labelsFor } from "../../labels.ts";
import { namedColumns } from "../../records/detect/columns.ts";
import { isTable, NO_COLUMN, type ReadOptions } from "../../records/layout.ts";
import type { RecordStream } from "../../records/open-records.ts";
import { LabelReader, SKIP } from "../../records/read/label-reader.ts";
import { forEachRecord } from "../../records/read/record-reader.ts";

export interface SheetRow {
  readonly id: string;
  /** Empty if the sheet has none. */
  readonly text: string;
  readonly label: Label;
  /** The file and the line, for messages. */
  readonly place: string;
}

/** The sheet that `sample` drew, with people's labels. It is plain data. */
export interface Sheet {
  readonly name: string;
  readonly rows: readonly SheetRow[];
  /** How many further rows have no label yet. */
  readonly unlabelled: number;
}

export const DRAW_AGAIN = "Draw a random sample of these posts with the sample command, and label that.";

/** `open` opens the sheet. The posts' own options do not apply, since it is another file. */
export async function readSheet(
  open: (options: ReadOptions) => Promise<RecordStream>,
  classes: readonly Label[],
  labelMap?: string,
): Promise<Sheet> {
  const labels = new LabelReader({ classes: labelsFor(classes), labelMap });
  // A sheet may have lost its texts, so the id stands for them. Without one, it is opened only to list its columns.
  const records = await open({ textColumn: "id", header: true }).catch(() => open({}));
  const { layout } = records;
  const [id, text, drawn] = ["id", "text", "drawn"].map((name) => namedColumns(layout.columns, name)[0] ?? NO_COLUMN);
  if (!isTable(layout) || id === NO_COLUMN || layout.label === NO_COLUMN) {
    await records.close();
    throw new InputError(
      `${layout.name} is not a table with the columns id and label. It has ${listed(layout.columns)}. ${DRAW_AGAIN}`,
    );
  }
  const rows: SheetRow[] = [];
  let unlabelled = 0;
  await forEachRecord(records, (record) => {
    const { cells, error, place } = record;
    if (error) throw new InputError(record.locate(error));
    const way = cells.string(drawn).trim().toLowerCase();
    if (way !== "" && way !== "random") {
      const problem = `This post was drawn as ${quote(way)} and not at random, so it is for training and cannot correct shares.`;
      throw new InputError(record.locate(`${problem} ${DRAW_AGAIN}`));
    }
    const label = labels.read(record);
    if (label === undefined) {
      const problem = `${quote(cells.string(layout.label))} is not a label. Write one of ${listed(labelsFor(classes))}`;
      throw new InputError(record.locate(`${problem}, or say what it means with ${option("labelMap")}.`));
    }
    if (label === SKIP) unlabelled++;
    else rows.push({ id: cells.string(id).trim(), text: cells.string(text), label, place });
  });
  return { name: layout.name, rows, unlabelled };
}
