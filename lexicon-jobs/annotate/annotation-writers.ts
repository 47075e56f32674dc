import { COMMA, NEWLINE, QUOTE, TAB } from "../../shared/kernels/ascii.ts";
import { hasPolarity, type Label, UNKNOWN_LABEL } from "../../shared/labels.ts";
import type { Verdict } from "../../shared/model/scoring/result.ts";
import type { Layout } from "../../shared/records/layout.ts";
import type { FileRecord } from "../../shared/records/read/file-record.ts";
import { toJson } from "../../shared/records/read/json.ts";
import type { ByteWriter } from "../../shared/records/write/byte-writer.ts";
import { tableBytes } from "../../shared/records/write/table-bytes.ts";
import type { RecordDetails } from "../score-records.ts";
import { type Cell, detailCells, detailJson } from "./detail-columns.ts";
import { besideIdAndText, type OutputPlan, RECORD_ID, RECORD_NUMBER, WHOLE_TEXT } from "./output-plan.ts";
import { MILLION, roundVerdict, VerdictWriter } from "./verdict-writer.ts";

export type Column = Cell[];

export interface AnnotationWriter {
  result(record: FileRecord, verdict: Verdict, details?: RecordDetails): void;
  failure(record: FileRecord, problem: string): void;
  /** Bytes, or for Parquet the columns of a row group. */
  finish(): Uint8Array | Column[];
}

/** `sources` fill a table's kept columns. */
export function annotationWriter(
  plan: OutputPlan,
  { kept }: Layout,
  sources: readonly number[],
  classes: readonly Label[],
  out: ByteWriter,
): AnnotationWriter {
  if (plan.format === "parquet") return columnWriter(sources, plan, classes);
  return plan.format === "jsonl" ? new JsonLinesWriter(out, plan, kept, classes) : new TableWriter(out, plan, sources);
}

/** The first line of a table that is written as text. */
export function headerOf(plan: OutputPlan): Uint8Array {
  const { format, kept, added } = plan;
  return format === "csv" || format === "tsv"
    ? tableBytes([[...kept, ...added.map(({ name }) => name)]], format, plan)
    : new Uint8Array(0);
}

/** The record's cell that a source stands for, or RECORD_NUMBER, or WHOLE_TEXT for a text of several cells. */
function cellFor({ cells, layout, isJoined, error }: FileRecord, source: number): number {
  if (source === RECORD_ID) return cells.isEmpty(layout.id) ? RECORD_NUMBER : layout.id;
  return source === WHOLE_TEXT && (!isJoined || error) ? layout.text : source;
}

class JsonLinesWriter implements AnnotationWriter {
  private readonly out: ByteWriter;
  private readonly kept: Layout["kept"];
  private readonly verdicts: VerdictWriter;
  private readonly keys: Record<"id" | "text", number>;

  constructor(out: ByteWriter, plan: OutputPlan, kept: Layout["kept"], classes: readonly Label[]) {
    this.out = out;
    this.kept = besideIdAndText(kept).map(([name, column]) => [
      `,${JSON.stringify(name.replace(/^(sentiment|error)$/, "input_$1"))}:`,
      column,
    ]);
    const [first, ...others] = classes.map((label) => `${JSON.stringify(label)}:`);
    const keys = [...(hasPolarity(classes) ? ['"score":'] : []), `"probabilities":{${first}`, ...others];
    this.verdicts = new VerdictWriter(out, {
      openings: [...classes, UNKNOWN_LABEL].map((label) => `,"sentiment":{"label":${JSON.stringify(label)},${keys[0]}`),
      separators: [...keys.slice(1).map((key) => `,${key}`), '},"coverage":'],
      omitsUnknown: false,
      endingOf: (language) => `,"language":"${language}"${plan.details ? "," : "}}\n"}`,
    });
    this.keys = { id: out.keep('{"id":'), text: out.keep(',"text":') };
  }

  result(record: FileRecord, verdict: Verdict, details?: RecordDetails): void {
    const { out } = this;
    const { cells, layout, fields } = record;
    this.id(record);
    out.kept(this.keys.text);
    if (record.isJoined) out.jsonString(record.textBytes, record.textStart, record.textEnd);
    else out.jsonString(cells.bytes, cells.starts[layout.text], cells.ends[layout.text]);
    for (const [key, column] of this.kept) out.text(key + toJson(fields ? fields[column] : cells.string(column)));
    this.verdicts.write(verdict);
    if (!details) return;
    const { targets, sentences, mixed } = details;
    out.text(`${detailJson({ targets, sentences, mixed }).slice("{".length)}}\n`);
  }

  failure(record: FileRecord, problem: string): void {
    this.id(record);
    this.out.text(`,"error":${JSON.stringify(problem)}}\n`);
  }

  finish(): Uint8Array {
    return this.out.finish();
  }

  private id({ cells, layout: { id }, number }: FileRecord): void {
    const { out } = this;
    out.kept(this.keys.id);
    if (cells.isEmpty(id)) {
      out.byte(QUOTE);
      out.integer(number);
      out.byte(QUOTE);
    } else {
      out.jsonString(cells.bytes, cells.starts[id], cells.ends[id]);
    }
  }
}

class TableWriter implements AnnotationWriter {
  private readonly out: ByteWriter;
  private readonly isCsv: boolean;
  private readonly delimiter: number;
  private readonly sources: readonly number[];
  private readonly verdicts: VerdictWriter;
  private readonly plan: OutputPlan;

  constructor(out: ByteWriter, plan: OutputPlan, sources: readonly number[]) {
    this.out = out;
    this.isCsv = plan.format === "csv";
    this.delimiter = this.isCsv ? COMMA : TAB;
    this.sources = sources;
    this.plan = plan;
    const mark = String.fromCharCode(this.delimiter);
    const separators: string[] = Array(plan.numberCount - 1).fill(mark);
    this.verdicts = new VerdictWriter(out, {
      openings: [...plan.labelCells.map((cell) => cell + mark), UNKNOWN_LABEL + mark.repeat(separators.length + 1)],
      separators,
      omitsUnknown: true,
      endingOf: (language) => `${mark}${mark}${language}${plan.details ? "" : "\n"}`,
    });
  }

  result(record: FileRecord, verdict: Verdict, details?: RecordDetails): void {
    this.keptCells(record);
    this.verdicts.write(verdict);
    if (details) this.endRow(details);
  }

  failure(record: FileRecord, problem: string): void {
    this.keptCells(record);
    for (let column = 0; column < this.plan.numberCount; column++) this.out.byte(this.delimiter);
    this.nextCell(problem);
    this.nextCell(null);
    this.endRow();
  }

  finish(): Uint8Array {
    return this.out.finish();
  }

  private endRow(details?: RecordDetails): void {
    for (const cell of detailCells(this.plan.detailFields, details)) this.nextCell(cell);
    this.out.byte(NEWLINE);
  }

  private nextCell(cell: Cell): void {
    const bytes = Buffer.from(String(cell ?? ""));
    this.out.byte(this.delimiter);
    if (bytes.length > 0) this.out.cell(this.isCsv, bytes, 0, bytes.length);
  }

  private keptCells(record: FileRecord): void {
    const { sources, out, isCsv } = this;
    const { cells } = record;
    for (let column = 0; column < sources.length; column++) {
      const cell = cellFor(record, sources[column]);
      if (!cells.isEmpty(cell)) out.cell(isCsv, cells.bytes, cells.starts[cell], cells.ends[cell]);
      else if (cell === RECORD_NUMBER) out.integer(record.number);
      out.byte(this.delimiter);
    }
  }
}

function columnWriter(sources: readonly number[], plan: OutputPlan, classes: readonly Label[]): AnnotationWriter {
  const values = new Int32Array(plan.numberCount);
  const columns = Array.from({ length: sources.length + plan.added.length }, (): Column => []);
  function add(record: FileRecord, verdict?: Verdict, details?: RecordDetails, problem?: string): void {
    let at = 0;
    for (const source of sources) {
      const cell = cellFor(record, source);
      columns[at++].push(
        cell === RECORD_NUMBER ? String(record.number) : cell === WHOLE_TEXT ? record.text : record.cells.string(cell),
      );
    }
    columns[at++].push(verdict ? (classes[verdict.winner] ?? UNKNOWN_LABEL) : null);
    if (verdict) roundVerdict(verdict, values);
    for (let k = 0; k < values.length; k++)
      columns[at++].push(verdict && (!verdict.isUnknown || k === values.length - 1) ? values[k] / MILLION : null);
    columns[at++].push(problem ?? null);
    columns[at++].push(verdict?.language ?? null);
    if (plan.details) for (const cell of detailCells(plan.detailFields, details)) columns[at++].push(cell);
  }
  return {
    result: add,
    failure: (record, problem) => add(record, undefined, undefined, problem),
    finish: () => columns,
  };
}
