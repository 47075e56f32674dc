import { hashText } from "../tables/hash.ts";

export const KEY_LENGTH = 6;

/** As CLDR and Discord add it to a name. An emoji's normal form has none, so all tones share one entry. */
const SKIN_TONE = /_(medium-)?(light|medium|dark)_skin_tone|_tone\d/g;

/** What the table holds in place of a name, in less than half the room: 31 bits of its hash. */
export function shortcodeKey(name: string): string {
  return (hashText(name.replace(SKIN_TONE, "")) >>> 1).toString(36).padStart(KEY_LENGTH, "0");
}
