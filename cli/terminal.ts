import { type OptionValue, spellOptions } from "../shared/errors.ts";
import type { Progress } from "../shared/progress.ts";
import { describeFailures, type Failures } from "../shared/records/failures.ts";

const CLEAR_LINE = "\r\x1b[K";
const BAR_WIDTH = 24;
let lastDrawn = 0;

/** Draws one line that is overwritten, and only on a terminal. */
export const showProgress: Progress = (stage, share) => {
  if (!process.stderr.isTTY || (share !== undefined && Date.now() - lastDrawn < 100)) return;
  lastDrawn = Date.now();
  const bar = "█".repeat(Math.round((share ?? 0) * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
  process.stderr.write(`${CLEAR_LINE}${stage}${share === undefined ? "" : ` ${bar} ${Math.floor(share * 100)}%`}`);
};

export function clearProgress(): void {
  if (lastDrawn > 0) process.stderr.write(CLEAR_LINE);
}

/** Summaries and errors go to standard error, so that standard output holds results alone. */
export function tell(message: string): void {
  clearProgress();
  process.stderr.write(`${printable(spellOptions(message, asFlag))}\n`);
}

function asFlag(name: string, value?: OptionValue): string {
  const flag = name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  if (typeof value !== "string") return value === false ? `--no-${flag}` : `--${flag}`;
  return `--${flag} ${/^[\w=,./+-]+$/.test(value) ? value : JSON.stringify(value)}`;
}

/** For notes on a file, which some commands open several times. */
export function tellOnce(): (message: string) => void {
  const told = new Set<string>();
  return (message) => {
    if (!told.has(message)) tell(message);
    told.add(message);
  };
}

export function tellFailures(failures: Failures): void {
  const { notices, unlabelled } = failures;
  if (notices)
    tell(`Skipped ${notices === 1 ? "1 notice that is not a post" : `${notices} notices that are not posts`}.`);
  if (unlabelled)
    tell(`Skipped ${unlabelled === 1 ? "1 row" : `${unlabelled} rows`} with no label, or with a skipped one.`);
  if (failures.count > 0) tell(describeFailures(failures));
}

/** Control characters in users' text would be commands to the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

export const signed = (value: number, digits = 2): string => (value < 0 ? "" : "+") + value.toFixed(digits);

/** The first column to the left, the others to the right. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, column) => rows.reduce((most, row) => Math.max(most, row[column].length), 0));
  const pad = (cell: string, column: number): string => cell[column === 0 ? "padEnd" : "padStart"](widths[column]);
  return rows.map((row) => printable(row.map(pad).join("  ")).trimEnd()).join("\n");
}

export const formatJsonLines = (values: readonly object[]): string =>
  values.map((value) => JSON.stringify(value)).join("\n");
