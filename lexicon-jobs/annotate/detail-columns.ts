import { UNKNOWN_LABEL } from "../../shared/labels.ts";
import type { TargetResult } from "../../shared/model/scoring/result.ts";
import type { DetailSettings } from "../detail-settings.ts";
import type { RecordDetails } from "../score-records.ts";
import { MILLION } from "./verdict-writer.ts";

export type Cell = string | number | boolean | null;

/** With six decimals, as the other numbers of an output have. */
const rounded = (value: number): number => Math.round(value * MILLION) / MILLION;

export const detailJson = (value: object): string =>
  JSON.stringify(value, (_, each) => (typeof each === "number" ? rounded(each) : each));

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
