/** Hours from UTC, or the zone whose clock it is, where that has moved. */
export type Meaning = number | string;

/** Each has one common meaning, which is that of RFC 2822 or the tz database if they have the name. */
// biome-ignore format: a line for each part of the world
export const USUAL_MEANINGS: ReadonlyMap<string, Meaning> = new Map(Object.entries({
  Z: 0, UT: 0, UTC: 0, GMT: 0,
  NST: -3.5, NDT: -2.5, AST: -4, ADT: -3, EST: -5, EDT: -4, CST: -6, CDT: -5, MST: -7, MDT: -6, PST: -8, PDT: -7,
  AKST: -9, AKDT: -8, HST: -10, HDT: -9,
  BRT: -3, BRST: -2, ART: -3, UYT: -3, CLT: -4, CLST: -3, BOT: -4, COT: -5, PET: -5, VET: "America/Caracas",
  BST: 1, WET: 0, WEST: 1, CET: 1, CEST: 2, MET: 1, MEST: 2, EET: 2, EEST: 3, TRT: 3, MSK: "Europe/Moscow", MSD: 4,
  WAT: 1, CAT: 2, SAST: 2, EAT: 3,
  IDT: 3, IRST: 3.5, IRDT: 4.5, GST: 4, PKT: 5, NPT: 5.75, ICT: 7, WIB: 7, WITA: 8, WIT: 9,
  SGT: 8, MYT: 8, HKT: 8, PHT: 8, JST: 9, KST: 9,
  AWST: 8, ACST: 9.5, ACDT: 10.5, AEST: 10, AEDT: 11, ChST: 10, NZST: 12, NZDT: 13,
}));

/** What a name means in the zones that use it otherwise. One that has no usual meaning needs such a zone. */
// biome-ignore format: a line for each name
export const LOCAL_MEANINGS: ReadonlyMap<string, Readonly<Record<string, number>>> = new Map(Object.entries<Record<string, number>>({
  IST: { "Asia/Kolkata": 5.5, "Europe/Dublin": 1, "Asia/Jerusalem": 2 },
  SST: { "Asia/Singapore": 8, "Pacific/Pago_Pago": -11, "Pacific/Midway": -11 },
  CST: { "Asia/Shanghai": 8, "Asia/Taipei": 8, "Asia/Macau": 8, "America/Havana": -5 },
  CDT: { "America/Havana": -4 },
  PST: { "Asia/Manila": 8 },
  BST: { "Asia/Dhaka": 6 },
  AST: { "Asia/Riyadh": 3, "Asia/Baghdad": 3, "Asia/Kuwait": 3, "Asia/Qatar": 3, "Asia/Bahrain": 3, "Asia/Aden": 3 },
}));
