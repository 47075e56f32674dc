import { DateTime, Info, type Zone } from "luxon";
import { InputError, option, quote } from "../errors.ts";
import { ByteMemo } from "./byte-memo.ts";
import type { DateOrder, Period, ReportSettings } from "./settings.ts";
import { LOCAL_MEANINGS } from "./zone-abbreviations.ts";
import { type Offset, ZONE_NAME, ZoneNames } from "./zone-names.ts";

export const HOUR = 3_600_000;
const MINUTE = 60_000;
const DAY = 24 * HOUR;

/** The time of day and its offset, wherever they stand. What is left around them is the date. */
const CLOCK = new RegExp(
  String.raw`T?(\d\d?):(\d\d)(?::\d\d(?:[.,]\d+)?)?(?:\s?([AaPp])\.?[Mm]\.?)?` +
    String.raw`\s?(${ZONE_NAME})?(?:\s?([+-])(\d\d?)(?::?(\d\d))?(?:\s\([\w .]+\)|\s(?:${ZONE_NAME}))?)?(?![\w:])`,
);

/**
 * Seconds since 1970, or thousandths, millionths or billionths of them. 202403011230 is none of these.
 * Nor are 18 digits, which would be billionths before 2001 and are the id of a tweet from before 2018.
 */
const EPOCH = /^(?!(?:19|20)\d{10}$|\d{18}$)([1-9]\d{8,9})(?:(?:\d{3}){0,3}|\.\d+)$/;

/** Excel counts days, and their fractions. Only those from 1990 to 2049 are taken, since other numbers are likelier. */
const SERIAL = /^\d{5}(?:[.,]\d+)?$/;
const SERIAL_OF_1970 = 25_569;
const [FIRST_SERIAL, SERIALS_END] = [32_874, 54_789];

/** A month without a day. "2024.5" is a number, and "Mar-24" may be a day. */
const MONTH = /^(?:(?:19|20)\d\d[/-]\d\d?|(?:\d\d?[/-]|[a-z]{3,9}[\s,./-]+)(?:19|20)\d\d)$/i;
const MONTH_FORMATS = ["yyyy M", "M yyyy", "MMM yyyy", "MMMM yyyy"];

/** Words after the time of day, where a zone's name would stand. */
const AFTER_CLOCK = /(?<=:\d\d(?:[.,]\d+)?(?:\s?[ap]m)?\s)(?![ap]m\b)\p{L}[\p{L}. ]*(?<! )/iu;

const WEEKDAY = /\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*/i;
const CLEAR_FORMATS = ["yyyy M d", "yyyyMMdd", "MMM d yyyy", "d MMM yyyy", "MMMM d yyyy", "d MMMM yyyy", "d MMM yy"];
const ORDERED_FORMATS = { dmy: ["d M yyyy", "d M yy"], mdy: ["M d yyyy", "M d yy"] };
const NEEDS_ORDER = /^\d\d?[/.-]\d\d?[/.-]\d\d/;
const LONGEST = 80;

const [ZERO, COLON, POINT] = Buffer.from("0:.");
/** After a clock, these may be more of it. */
const GOES_ON = Uint8Array.from({ length: 256 }, (_, byte) => +/[\d:.,]/.test(String.fromCharCode(byte)));
const isDigit = (byte: number): boolean => (byte - ZERO) >>> 0 < 10;
const twoDigitsAt = (bytes: Uint8Array, at: number): number =>
  isDigit(bytes[at]) && isDigit(bytes[at + 1]) ? 10 * (bytes[at] - ZERO) + bytes[at + 1] - ZERO : 99;

function zoneNamed(name = "UTC"): Zone {
  const zone = Info.normalizeZone(name);
  if (zone.isValid) return zone;
  throw new InputError(`${quote(name)} is not a time zone. Give a name such as Europe/London or UTC.`);
}

/**
 * Reads times as exports spell them. Luxon takes ten times as long to parse a date as the model takes to score a post,
 * so a reader remembers each day that it has parsed. Keep one for as many posts as possible.
 */
export class DateReader {
  private readonly zone: Zone;
  private readonly order?: DateOrder;
  private readonly interval?: Period;
  private readonly zoneNames: ZoneNames;
  private readonly parsers = new Map<string, ReturnType<typeof DateTime.buildFormatParser>>();
  private readonly months = new Map<string, number>();
  private readonly namedOffsets = new Map<string, Offset>();
  private readonly seasonalOffsets = new Map<string, number>();
  private readonly days = new Map<string, number>();
  private readonly offsets = new Map<number, number>();
  private readonly clockless = new Uint8Array(LONGEST + 8);
  /** For a cell with a colon in place of its clock, the local time of 00:00. NaN unless the day runs evenly on to 23:59. */
  private readonly midnights = new ByteMemo((cell) => {
    const [first, last] = ["00:00", "23:59"].map((clock) => this.localTimeOf(cell.replace(":", clock).trim()));
    return last - first === DAY - MINUTE ? first : Number.NaN;
  });

  constructor({ timeZone, dateOrder, interval }: ReportSettings) {
    this.zone = zoneNamed(timeZone);
    this.zoneNames = new ZoneNames(this.zone.isUniversal ? "UTC" : this.zone.name);
    this.order = dateOrder;
    this.interval = interval;
  }

  /** Whole hours since the start of 1970, both on the chosen zone's clock; NaN if the cell is not a clear date. */
  hourOf(cell: string): number {
    return cell.length > LONGEST ? Number.NaN : Math.floor(this.localTimeOf(cell.trim()) / HOUR);
  }

  /** `hourOf` for a cell of UTF-8. Cells that differ only in the digits of their clocks are parsed once. */
  hourAt(bytes: Buffer, start: number, end: number): number {
    const time = end - start <= LONGEST ? this.timeByMidnight(bytes, start, end) : Number.NaN;
    return Number.isNaN(time) ? this.hourOf(bytes.toString("utf8", start, end)) : Math.floor(time / HOUR);
  }

  /** Why `hourOf` gave NaN. */
  problemWith(cell: string): string {
    const time = cell.trim();
    if (time === "") return "The time is missing.";
    if (!this.order && NEEDS_ORDER.test(time))
      return `${quote(cell)} needs the order of day and month. Give ${option("dateOrder", "dmy")} or ${option("dateOrder", "mdy")}.`;
    if (isMonth(time) && !Number.isNaN(this.startOfMonth(time)))
      return `${quote(cell)} is a whole month, which is in no one ${this.interval}. Give ${option("interval", "month")}.`;
    const name = time.length > LONGEST ? undefined : AFTER_CLOCK.exec(time)?.[0];
    if (name === undefined || Number.isNaN(this.hourOf(time.replace(name, "UTC"))))
      return `${quote(cell)} is not a date. Write it as 2024-03-01 or 2024-03-01T09:30:00Z.`;
    const zones = Object.keys(LOCAL_MEANINGS.get(name) ?? {});
    return zones.length > 0
      ? `${name} in ${quote(cell)} names several time zones. Give ${zones.map((zone) => option("timeZone", zone)).join(" or ")}.`
      : `${quote(name)} in ${quote(cell)} is not a known time zone. Write its offset instead, such as +02:00.`;
  }

  private timeByMidnight(bytes: Buffer, start: number, end: number): number {
    const { clockless } = this;
    let at = start;
    let length = 0;
    while (at < end && bytes[at] !== COLON) clockless[length++] = bytes[at++];
    if (length < 2 || at + 3 > end) return Number.NaN;
    const hours = twoDigitsAt(bytes, at - 2);
    const minutes = twoDigitsAt(bytes, at + 1);
    at += 3;
    if (at + 3 <= end && bytes[at] === COLON && twoDigitsAt(bytes, at + 1) <= 60) {
      at += 3;
      if (at + 1 < end && bytes[at] === POINT && isDigit(bytes[at + 1]))
        for (at++; at < end && isDigit(bytes[at]); ) at++;
    }
    if (hours > 23 || minutes > 59 || (at < end && GOES_ON[bytes[at]])) return Number.NaN;
    clockless[length - 2] = COLON;
    for (length--; at < end; ) clockless[length++] = bytes[at++];
    return this.midnights.of(clockless, 0, length) + hours * HOUR + minutes * MINUTE;
  }

  private localTimeOf(cell: string): number {
    const clock = CLOCK.exec(cell);
    if (!clock) return this.withoutClock(cell);
    const [whole, hours, minutes, half, zone, sign, offsetHours, offsetMinutes] = clock;
    if (+hours > (half ? 12 : 23) || +minutes > 59) return Number.NaN;
    const hour = half ? (+hours % 12) + (half.toLowerCase() === "p" ? 12 : 0) : +hours;
    const day = this.startOfDay(cell.slice(0, clock.index) + cell.slice(clock.index + whole.length));
    if (Number.isNaN(day)) return day;
    const time = day + hour * HOUR + +minutes * MINUTE;
    if (!sign) return zone ? this.toLocal(time - this.offsetOf(zone, time) * MINUTE) : time;
    return this.toLocal(time - (sign === "-" ? -1 : 1) * (+offsetHours * HOUR + +(offsetMinutes ?? 0) * MINUTE));
  }

  private withoutClock(cell: string): number {
    const epoch = EPOCH.exec(cell);
    if (epoch) return this.toLocal(1000 * Number(epoch[1]));
    if (SERIAL.test(cell)) return timeOfSerial(Number(cell.replace(",", ".")));
    if (!isMonth(cell)) return this.startOfDay(cell);
    const isTooFine = this.interval === "hour" || this.interval === "day" || this.interval === "week";
    return isTooFine ? Number.NaN : this.startOfMonth(cell);
  }

  /** In minutes; NaN if the name is not clear. */
  private offsetOf(name: string, time: number): number {
    const offset = remembered(this.namedOffsets, name, () => this.zoneNames.offsetOf(name));
    if (typeof offset === "number") return offset;
    return remembered(this.seasonalOffsets, name + Math.floor(time / HOUR), () => offset(time));
  }

  private startOfMonth(month: string): number {
    return remembered(this.months, month, () => this.parse(month, MONTH_FORMATS));
  }

  private startOfDay(date: string): number {
    return remembered(this.days, date, () =>
      this.parse(date, [...CLEAR_FORMATS, ...(this.order ? ORDERED_FORMATS[this.order] : [])]),
    );
  }

  private parse(date: string, formats: readonly string[]): number {
    const plain = date
      .replace(WEEKDAY, "")
      .replace(/(?<=\d)(st|nd|rd|th)\b|\bat\b/g, "")
      .replace(/[\s,./·-]+/g, " ")
      .trim();
    for (const format of formats) {
      const parser = remembered(this.parsers, format, () => DateTime.buildFormatParser(format, { locale: "en-US" }));
      const day = DateTime.fromFormatParser(plain, parser, { zone: "utc", locale: "en-US" });
      if (day.isValid) return day.toMillis();
    }
    return Number.NaN;
  }

  private toLocal(instant: number): number {
    const day = Math.floor(instant / DAY);
    const offset = this.offsetOn(day);
    // If the day starts and ends with different offsets, the clocks change during it, and the exact instant matters.
    return instant + MINUTE * (offset === this.offsetOn(day + 1) ? offset : this.zone.offset(instant));
  }

  private offsetOn(day: number): number {
    return remembered(this.offsets, day, () => this.zone.offset(day * DAY));
  }
}

/** Whether a time gives its month and no more. `hourOf` then gives the month's first hour. */
export const isMonth = (cell: string): boolean => cell.length <= LONGEST && MONTH.test(cell.trim());

function timeOfSerial(days: number): number {
  if (days < FIRST_SERIAL || days >= SERIALS_END) return Number.NaN;
  // To the second, or 10:00 saved as .416666666 would fall in the hour before.
  return 1000 * Math.round(((days - SERIAL_OF_1970) * DAY) / 1000);
}

const MOST_REMEMBERED = 50_000;

function remembered<Key, Value>(known: Map<Key, Value>, key: Key, compute: () => Value): Value {
  let value = known.get(key);
  if (value === undefined) {
    if (known.size === MOST_REMEMBERED) known.clear();
    value = compute();
    known.set(key, value);
  }
  return value;
}
