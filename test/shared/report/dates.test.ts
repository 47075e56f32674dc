import { expect, it } from "vitest";
import { DateReader, HOUR } from "../../../shared/report/dates.ts";

const hourIn = (reader, cell) => reader.hourAt(Buffer.from(`1${cell}1`), 1, 1 + Buffer.byteLength(cell));

function read(cell, settings = {}) {
  const reader = new DateReader(settings);
  const hour = hourIn(reader, cell);
  return Number.isNaN(hour) ? reader.problemWith(cell) : new Date(hour * HOUR).toISOString().slice(0, 13);
}

it.each([
  "2019-07-03T19:30:00.000Z",
  "2019-07-03T21:30:00+02:00",
  "2019-07-04T01:00:00+0530",
  "2019-07-03 11:30:52 -0800",
  "2019-07-03 19:30:00 UTC",
  "2019-07-03 21:30:00 CEST",
  "2019-07-03 19:30:00+00",
  " 2019/7/3 19:30 ",
  "Wed Jul 03 19:30:00 +0000 2019",
  "Wed Jul 03 12:30:00 PDT 2019",
  "Wed, 03 Jul 2019 19:30:00 GMT",
  "Wed Jul 03 2019 20:30:00 GMT+0100 (British Summer Time)",
  "Jul 3, 2019 · 7:30 PM UTC",
  "7:30 PM - 3 Jul 2019",
  "July 3rd, 2019 at 07:30PM",
  "03-JUL-19 19:30",
  "2019-07-03 20:30:00 BST",
  "2019-07-04 04:30:00 JST",
  "2019-07-04 05:30:00 AEST",
  "2019-07-03 13:30:00 CST",
  "2019-07-03 22:30:00 MSK",
  "2019-07-03 22:30:00 +03",
  "2019-07-04 01:15:00 +0545",
  "2019-07-04 01:00:00 +0530 IST",
  "2019-07-04 01:00:00 IST +0530",
  "2019-07-04 01:00:00 India Standard Time",
  "2019-07-03 21:30:00 W. Europe Daylight Time",
  "2019-07-03 20:30:00 GMT Daylight Time",
  "2019-07-03 20:30:00 GMT Summer Time",
  "2019-07-04 05:30:00 AUS Eastern Standard Time",
  "2019-07-03 14:30:00 Central Daylight Time (Mexico)",
  "2019-07-03 22:30:00 Russia TZ 2 Standard Time",
  "2019-07-03 19:30:00 Coordinated Universal Time",
  "2019-07-03 8:30 PM British Summer Time",
  "19:30 JUL 3 2019",
  "43649.8125",
  "43649,8125",
  "43649.791666666",
  "1562182200",
  "1562182200.5",
  "1562182200000",
  "1562182200000000",
])("reads %j", (cell) => {
  expect(read(cell)).toBe("2019-07-03T19");
});

it("follows the zone's clock, across the night that it changes", () => {
  const london = { timeZone: "Europe/London" };
  expect(read("2024-03-31T00:30:00Z", london)).toBe("2024-03-31T00");
  expect(read("2024-03-31T01:30:00Z", london)).toBe("2024-03-31T02");
  expect(read("2024-03-01T03:00:00Z", { timeZone: "America/New_York" })).toBe("2024-02-29T22");
  expect(read("2024-03-01", { timeZone: "America/New_York" })).toBe("2024-03-01T00");
});

it.each([
  ["IST", "Asia/Kolkata"],
  ["IST", "Asia/Calcutta"],
  ["IST", "Europe/Dublin"],
  ["CST", "Asia/Shanghai"],
  ["PST", "Asia/Manila"],
])("takes %s to be the clock of %s, if that is the report's zone", (name, timeZone) => {
  expect(read(`2022-10-19 17:54:26 ${name}`, { timeZone })).toBe("2022-10-19T17");
});

it("names a zone that it cannot settle, and the remedy", () => {
  for (const timeZone of [undefined, "Europe/London", "UTC+1"])
    expect(read("2022-10-19 17:54:26 IST", { timeZone })).toMatch(
      /several time zones. Give `timeZone: "Asia\/Kolkata"/,
    );
  for (const name of ["XYZT", "Mars Standard Time", "Mitteleuropäische Sommerzeit"])
    expect(read(`2022-10-19 17:54:26 ${name}`)).toMatch(new RegExp(`^"${name}" in .* not a known time zone`));
});

it("reads a zone's name as it was meant at the time", () => {
  expect(read("2022-10-30 02:30:00 W. Europe Daylight Time")).toBe("2022-10-30T00");
  expect(read("2022-10-30 02:30:00 W. Europe Standard Time")).toBe("2022-10-30T01");
  expect(read("2012-01-15 12:00:00 MSK")).toBe("2012-01-15T08");
});

it.each(["2024-03", "2024/03", "03/2024", "March 2024", "Mar 2024", "45352"])("starts %j on 1 March", (cell) => {
  expect(read(cell, { timeZone: "America/New_York" })).toBe("2024-03-01T00");
});

it("puts a whole month in no day", () => {
  expect(read("2024-03", { interval: "day" })).toMatch(/is a whole month.*`interval: "month"/);
});

it("never guesses day and month", () => {
  for (const cell of ["01/02/2024", "13/02/2024 12:05 am", "1.2.24"]) expect(read(cell)).toMatch(/`dateOrder/);
  expect(read("01/02/2024 12:05 am", { dateOrder: "dmy" })).toBe("2024-02-01T00");
  expect(read("01/02/24", { dateOrder: "mdy" })).toBe("2024-01-02T00");
});

it.each([
  "yesterday",
  "2023-02-29",
  "2024-01-01 25:00",
  "2024-13-01 10:00 IST",
  "2024-13",
  "2024.5",
  "Mar-24",
  "March 2024 10:30",
  "10:30",
  "12345",
  "99999",
  "45,352",
  "2024",
  "202403011230",
  "570306133677760513",
])("refuses %j", (cell) => expect(read(cell, { dateOrder: "dmy" })).toMatch(/is not a date/));

it("names a zone that does not exist", () => {
  expect(() => new DateReader({ timeZone: "Mars/Olympus" })).toThrow(/"Mars\/Olympus" is not a time zone/);
});

it.each(["UTC", "America/New_York", "Asia/Kathmandu"])(
  "reads each clock of a day it has seen as if anew, in %s",
  (timeZone) => {
    const reader = new DateReader({ timeZone });
    const clocks = [
      "00:00",
      "06:59",
      "07:00:00",
      "12:30:59.123",
      "23:15:60",
      "24:00",
      "09:60",
      "9:30",
      "10:20:3",
      "10:20:30:45",
    ];
    const forms = [
      "2024-03-10T#Z",
      "2024-03-11T#+05:30",
      "2024-03-10 #",
      "Sun Mar 10 # PDT 2024",
      "2024-03-11 # PM",
      "#",
    ];
    const cells = forms.flatMap((form) => clocks.map((clock) => form.replace("#", clock)));
    expect(cells.map((cell) => hourIn(reader, cell))).toEqual(cells.map((cell) => reader.hourOf(cell)));
  },
);
