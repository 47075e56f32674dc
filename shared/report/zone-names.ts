import cldr from "cldr-core/supplemental/windowsZones.json" with { type: "json" };
import { IANAZone } from "luxon";
import { LOCAL_MEANINGS, USUAL_MEANINGS } from "./zone-abbreviations.ts";

/** Matches an abbreviation that is known, or anything like "W. Europe Daylight Time". */
export const ZONE_NAME =
  String.raw`[A-Z][A-Za-z. -]+(?:\d\d? \w+ )?Time(?: \(Mexico\))?|` +
  [...new Set([...USUAL_MEANINGS.keys(), ...LOCAL_MEANINGS.keys()])].join("|");

/** IANA zones by Windows' name for their standard time. The last few are names that Windows shows and CLDR lacks. */
const WINDOWS_ZONES = new Map([
  ...cldr.supplemental.windowsZones.mapTimezones
    .filter(({ mapZone }) => mapZone._territory === "001")
    .map(({ mapZone }) => [mapZone._other, mapZone._type] as const),
  ["Coordinated Universal Time", "UTC"],
  ["Jerusalem Standard Time", "Asia/Jerusalem"],
  ["Malay Peninsula Standard Time", "Asia/Singapore"],
  ["Russia TZ 2 Standard Time", "Europe/Moscow"],
]);

const SUMMER = /Daylight|Summer/;

/** Asia/Kolkata and Asia/Calcutta are one zone. */
const canonical = (timeZone: string): string => new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;

/** Minutes from UTC, or a function that gives them for a time on that zone's own clock. */
export type Offset = number | ((time: number) => number);

/** What the names of time zones mean to someone in the zone `home`. */
export class ZoneNames {
  private readonly home: string;
  /** Listed on first use, since that is slow. */
  private englishOffsets?: Map<string | null, number>;

  constructor(home: string) {
    this.home = home;
  }

  /** NaN if the name is unknown, or could mean several zones. */
  offsetOf(name: string): Offset {
    const meanings = Object.entries(LOCAL_MEANINGS.get(name) ?? {});
    const local = meanings.find(([zone]) => canonical(zone) === canonical(this.home));
    const meaning = local?.[1] ?? USUAL_MEANINGS.get(name) ?? WINDOWS_ZONES.get(name.replace(SUMMER, "Standard"));
    if (typeof meaning === "number") return 60 * meaning;
    if (meaning !== undefined) return (time) => seasonalOffset(IANAZone.create(meaning), SUMMER.test(name), time);
    if (!name.endsWith(" Time")) return Number.NaN;
    this.englishOffsets ??= listEnglishOffsets();
    return this.englishOffsets.get(name) ?? Number.NaN;
  }
}

/** The name tells the season, which settles the hour that comes twice in autumn. */
function seasonalOffset(zone: IANAZone, isSummer: boolean, time: number): number {
  const year = new Date(time).getUTCFullYear();
  const [january, july, nextJanuary] = [0, 6, 12].map((month) => zone.offset(Date.UTC(year, month)));
  if (january === nextJanuary && january !== july) return (isSummer ? Math.max : Math.min)(january, july);
  return zone.offset(time - 60_000 * zone.offset(time));
}

/** CLDR's own names, such as "British Summer Time", with their offsets in 2024. */
function listEnglishOffsets(): Map<string | null, number> {
  return new Map(
    [...WINDOWS_ZONES.values(), "Europe/Dublin", "Asia/Hong_Kong", "Asia/Manila"].flatMap((id) => {
      const zone = IANAZone.create(id);
      const nameAt = (instant: number) => zone.offsetName(instant, { format: "long", locale: "en" });
      return [Date.UTC(2024, 0), Date.UTC(2024, 6)].map((instant) => [nameAt(instant), zone.offset(instant)] as const);
    }),
  );
}
