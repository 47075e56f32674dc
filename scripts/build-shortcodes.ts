import { readFile, writeFile } from "node:fs/promises";
import { shortcodeKey } from "../shared/text/shortcode-key.ts";

type Named = readonly [name: string, hexcode: string];

interface Emoji {
  readonly label: string;
  readonly hexcode: string;
  readonly skins?: readonly Emoji[];
}

const read = async <Data>(file: string): Promise<Data> =>
  JSON.parse(await readFile(`node_modules/emojibase-data/en/${file}.json`, "utf8"));

async function preset(file: string): Promise<Named[]> {
  const names = await read<Record<string, string | string[]>>(`shortcodes/${file}`);
  return Object.entries(names).flatMap(([hexcode, each]) => [each].flat().map((name): Named => [name, hexcode]));
}

/** As Python's `emoji.demojize` spells CLDR's names. */
const demojized = ({ label, hexcode }: Emoji): Named => [
  label
    .replace(/^flag: |[:,“”]/g, "")
    .replace(" - ", "-")
    .replace(/\s+/g, "_"),
  hexcode,
];

const emoji = await read<Emoji[]>("data");
// The first to use a name keeps it, so ":kiss:" is the lips of the chat programs and not CLDR's couple.
const names = [
  // Slack's.
  ...(await preset("iamcal")),
  // Discord's, which has ":flag_it:" but not JoyPixels' bare country codes.
  ...(await preset("joypixels")).filter(([name]) => name.length > 2),
  ...(await preset("github")),
  ...emoji.map(demojized),
  ...emoji.flatMap(({ skins = [] }) => skins.map(demojized)),
];

/** Skin tones after the first character are left out, as they are from a normal form. */
function charactersOf(hexcode: string): string {
  const codePoints = hexcode.replace(/-1F3F[B-F]/g, "").split("-");
  return String.fromCodePoint(...codePoints.map((digits) => Number.parseInt(digits, 16)));
}

const taken = new Set<string>();
const keysByEmoji = new Map<string, string>();
for (const [name, hexcode] of names) {
  const [key, characters] = [shortcodeKey(name), charactersOf(hexcode)];
  if (taken.has(key)) continue;
  taken.add(key);
  keysByEmoji.set(characters, (keysByEmoji.get(characters) ?? "") + key);
}
const table = Array.from(keysByEmoji, ([characters, keys]) => `${keys}:${characters}`).join(" ");
await writeFile("shared/text/shortcode-table.ts", `export const SHORTCODE_TABLE: string = ${JSON.stringify(table)};\n`);
