import type { FileRecord } from "../../records/read/file-record.ts";
import { combine } from "../../tables/hash.ts";
import type { SheetRow } from "./sheet.ts";

/** How a row of the sheet fits a post. */
export interface Fit {
  readonly row: number;
  /** The post's number among the records. */
  readonly number: number;
  readonly hasOtherText: boolean;
  readonly isRounded: boolean;
}

export interface Match extends Fit {
  readonly winner: number;
  readonly probabilities: readonly number[];
  readonly group?: string;
  readonly hour?: number;
  /** Whether `distinct` left the post out. */
  readonly isLeftOut: boolean;
}

/** Among copies that fit alike, the choice is as good as random, so that it favours no group or period. */
const rankOf = ({ row, number, hasOtherText, isRounded }: Fit): number =>
  (2 * Number(hasOtherText) + Number(isRounded)) * 2 ** 32 + (combine(combine(row, number), row) >>> 0);

export function keepBetter(matches: Map<number, Match>, match: Match): void {
  const earlier = matches.get(match.row);
  if (!earlier || rankOf(match) < rankOf(earlier)) matches.set(match.row, match);
}

/** A spreadsheet drops a number's leading zeros, and a data frame adds ".0". */
const plainId = (id: string): string => id.replace(/^0*(\d+)(\.0+)?$/, "$1");

/** What is left of a text after any encoding, trimming or guard against formulas; for other scripts, its letters. */
const plainText = (text: string): string => text.replace(/[^a-z\d]+/gi, "") || text.replace(/\P{L}+/gu, "");

/** A spreadsheet keeps 15 digits of a number, and may save only the few that it shows, as in 1.23E+18. */
function roundingOf(id: string): { value: number; error: number } | undefined {
  const [, decimals = "", exponent] = /^\d(?:[.,](\d+))?e\+?(\d+)$/i.exec(id) ?? [];
  if (!exponent && !/^\d{16,}$/.test(id)) return undefined;
  const value = Number(id.replace(",", "."));
  return { value, error: Math.max(1e-14 * value, exponent ? 10 ** (Number(exponent) - decimals.length) : 0) };
}

const NO_FITS: readonly Fit[] = [];

/** Finds a post's rows: by id, or by text where the row's id is the post's after rounding. */
export class SheetIndex {
  private readonly byId = new Map<string, number[]>();
  private readonly roundedByText = new Map<string, number[]>();
  private readonly rows: readonly SheetRow[];

  constructor(rows: readonly SheetRow[]) {
    this.rows = rows;
    const file = (index: Map<string, number[]>, key: string, row: number): void =>
      void index.set(key, [...(index.get(key) ?? []), row]);
    for (const [row, { id, text }] of rows.entries()) {
      file(this.byId, plainId(id), row);
      if (text !== "" && roundingOf(id)) file(this.roundedByText, plainText(text), row);
    }
  }

  fitsOf(record: FileRecord): readonly Fit[] {
    const [id, { number }] = [record.id.trim(), record];
    const named = this.byId.get(plainId(id));
    if (!named && this.roundedByText.size === 0) return NO_FITS;
    const text = plainText(record.text);
    const rounded = this.roundedByText.get(text)?.filter((row) => {
      const { value, error } = roundingOf(this.rows[row].id) as { value: number; error: number };
      return Math.abs(Number(id) - value) <= error;
    });
    return [...(named ?? []), ...(rounded ?? [])].map((row) => {
      const saved = plainText(this.rows[row].text);
      return { row, number, hasOtherText: saved !== "" && saved !== text, isRounded: !named?.includes(row) };
    });
  }
}
