import { UNKNOWN_LABEL } from "../../shared/labels.ts";
import type { TargetResult } from "../../shared/model/scoring/result.ts";
import type { DetailSettings } from "../detail-settings.ts";
import type { RecordDetails } from "../score-records.ts";
import { MILLION } from "./verdict-writer.ts";

export type Cell = string | number | boolean | null;

/** With six decimals, as the other numbers of an output have. */
const rounded = (value: number): number => Math.round(value * MILLION) / MILLION;

/** Every three decimals, and the same without the zeros at their end. */
const DECIMALS = Array.from({ length: 1000 }, (_, value) => String(value).padStart(3, "0"));
const LAST_DECIMALS = DECIMALS.map((digits) => digits.replace(/0+$/, ""));

/** The same as `String(rounded(value))`, which takes far longer for a fraction. */
function numberJson(value: number): string {
  const millionths = Math.abs(Math.round(value * MILLION));
  if (!(millionths > 0 && millionths < MILLION)) return String(rounded(value));
  const [high, low] = [Math.floor(millionths / 1000), millionths % 1000];
  return (value < 0 ? "-0." : "0.") + (low === 0 ? LAST_DECIMALS[high] : DECIMALS[high] + LAST_DECIMALS[low]);
}

/** There are only the details' fields and the models' classes. */
const keys = new Map<string, string>();

/** As JSON.stringify would write details with their numbers rounded. With a replacer, that takes longer than scoring. */
export function detailJson(value: unknown): string {
  if (typeof value === "number") return numberJson(value);
  if (typeof value !== "object") return JSON.stringify(value);
  let json = "";
  if (Array.isArray(value)) {
    for (const item of value) json += (json && ",") + detailJson(item);
    return `[${json}]`;
  }
  const fields = value as Record<string, unknown>;
  for (const key in fields) {
    if (fields[key] === undefined) continue;
    if (!keys.has(key)) keys.set(key, `${JSON.stringify(key)}:`);
    json += (json && ",") + keys.get(key) + detailJson(fields[key]);
  }
  return `{${json}}`;
}

interface DetailColumn {
  readonly type: "STRING" | "DOUBLE" | "BOOLEAN";
  isWanted(settings: DetailSettings, hasPolarity: boolean): boolean;
  cellOf(details: RecordDetails): Cell | undefined;
}

const ownOf = ({ targets, hasOwnTarget }: RecordDetails): TargetResult | undefined =>
  hasOwnTarget ? targets?.[0] : undefined;

/** The columns that details add to a table, in order. None starts with users' text, which could be a formula. */
export const DETAIL_COLUMNS = {
  target_label: { type: "STRING", isWanted: (asked) => asked.hasOwnTarget, cellOf: (details) => ownOf(details)?.label },
  target_score: {
    type: "DOUBLE",
    isWanted: (asked) => asked.hasOwnTarget,
    cellOf(details) {
      const own = ownOf(details);
      return own && own.label !== UNKNOWN_LABEL ? rounded(own.score) : null;
    },
  },
  targets: {
    type: "STRING",
    isWanted: (asked) => asked.targets !== undefined,
    cellOf: ({ targets }) => targets && detailJson(targets),
  },
  mixed: {
    type: "BOOLEAN",
    isWanted: (asked, hasPolarity) => asked.sentences && hasPolarity,
    cellOf: ({ mixed }) => mixed,
  },
  sentences: {
    type: "STRING",
    isWanted: (asked) => asked.sentences,
    cellOf: ({ sentences }) => sentences && detailJson(sentences),
  },
} as const satisfies Record<string, DetailColumn>;

export type DetailField = keyof typeof DETAIL_COLUMNS;

export function detailFieldsOf(settings: DetailSettings | undefined, hasPolarity: boolean): DetailField[] {
  const fields = Object.keys(DETAIL_COLUMNS) as DetailField[];
  return settings ? fields.filter((field) => DETAIL_COLUMNS[field].isWanted(settings, hasPolarity)) : [];
}

/** A bad record has no details, and its cells are empty. */
export const detailCells = (fields: readonly DetailField[], details?: RecordDetails): Cell[] =>
  fields.map((field) => (details && DETAIL_COLUMNS[field].cellOf(details)) ?? null);
