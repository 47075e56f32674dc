import { InputError, option, quote } from "../errors.ts";
import { checkLanguage } from "../languages/codes.ts";
import type { LanguageOption } from "../model/model.ts";
import type { TargetOptions } from "../model/targets/target-opinions.ts";
import type { ReadOptions } from "../records/layout.ts";
import { wordsOf } from "../records/read/whole-post.ts";

export const INTERVALS = ["hour", "day", "week", "month", "year"] as const;
export type Period = (typeof INTERVALS)[number];

export const DATE_ORDERS = ["dmy", "mdy"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** How to break a report down. It is plain data, and serves as ReadOptions too. */
export interface ReportSettings extends LanguageOption {
  /** The column, or JSON field, to group by. Several are crossed. */
  readonly by?: ReadOptions["by"];
  /** Makes each target a group of the posts that mention it, with their sentiment toward it. It is crossed with `by`. */
  readonly targets?: TargetOptions["targets"];
  /** The same for the column that names each post's own target. */
  readonly targetColumn?: string;
  /** The column, or JSON field, that holds each post's time. */
  readonly time?: string;
  /** An IANA name; UTC by default. Periods follow its clock, and a time without an offset is taken to be in it. */
  readonly timeZone?: string;
  /** By default, whichever suits the span of the posts. */
  readonly interval?: Period;
  /** What 01/02/2024 means. Without it, such dates are counted as unread. */
  readonly dateOrder?: DateOrder;
  /** Counts each text once, at its first post, however often it is repeated or retweeted. */
  readonly distinct?: boolean;
}

/** Checks the report's settings, and returns them without any other options. */
export function checkSettings(settings: ReportSettings): ReportSettings {
  const { by, targets, targetColumn, time, timeZone, interval, dateOrder, distinct, language } = settings;
  if (time === undefined && (timeZone ?? interval ?? dateOrder) !== undefined) {
    throw new InputError(
      `A time zone, an interval or a date order needs a column of times. Name one with ${option("time")}.`,
    );
  }
  if (time !== undefined && namesAnId(time))
    throw new InputError(`${quote(time)} is a column of ids. Name a column of times with ${option("time")}.`);
  return {
    by,
    targets,
    targetColumn,
    time,
    timeZone,
    interval: oneOf(INTERVALS, interval),
    dateOrder: oneOf(DATE_ORDERS, dateOrder),
    distinct,
    language: language === undefined ? undefined : checkLanguage(language),
  };
}

/** A long id would pass for a time since 1970. A warehouse's "date_id" is a date. */
const namesAnId = (column: string): boolean =>
  /(^| )id( str)?$/.test(wordsOf(column)) && !/date|time|day/i.test(column);

function oneOf<Value extends string>(allowed: readonly Value[], value?: Value): Value | undefined {
  if (value === undefined || allowed.includes(value)) return value;
  throw new InputError(`${quote(value)} is not one of ${allowed.join(", ")}.`);
}
