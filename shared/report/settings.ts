import { InputError, option, quote } from "../errors.ts";
import { checkLanguage } from "../languages/codes.ts";
import type { LanguageOption } from "../model/model.ts";

export const INTERVALS = ["hour", "day", "week", "month", "year"] as const;
export type Period = (typeof INTERVALS)[number];

export const DATE_ORDERS = ["dmy", "mdy"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** How to break a report down. It is plain data, and serves as ReadOptions too. */
export interface ReportSettings extends LanguageOption {
  /** The column, or JSON field, to group by. */
  readonly by?: string;
  /** The column, or JSON field, that holds each post's time. */
  readonly time?: string;
  /** An IANA name; UTC by default. Periods follow its clock, and a time without an offset is taken to be in it. */
  readonly timeZone?: string;
  /** By default, whichever suits the span of the posts. */
  readonly interval?: Period;
  /** What 01/02/2024 means. Without it, such dates are counted as unread. */
  readonly dateOrder?: DateOrder;
}

/** Checks the report's settings, and returns them without any other options. */
export function checkSettings({ by, time, timeZone, interval, dateOrder, language }: ReportSettings): ReportSettings {
  if (time === undefined && (timeZone ?? interval ?? dateOrder) !== undefined) {
    throw new InputError(
      `A time zone, an interval or a date order needs a column of times. Name one with ${option("time")}.`,
    );
  }
  return {
    by,
    time,
    timeZone,
    interval: oneOf(INTERVALS, interval),
    dateOrder: oneOf(DATE_ORDERS, dateOrder),
    language: language === undefined ? undefined : checkLanguage(language),
  };
}

function oneOf<Value extends string>(allowed: readonly Value[], value?: Value): Value | undefined {
  if (value === undefined || allowed.includes(value)) return value;
  throw new InputError(`${quote(value)} is not one of ${allowed.join(", ")}.`);
}
