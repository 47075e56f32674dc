import { SPELLED_EMOJI } from "../kernels/text/layout.ts";
import { KEY_LENGTH, shortcodeKey } from "./shortcode-key.ts";
import { SHORTCODE_TABLE } from "./shortcode-table.ts";

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Made on first need, since most runs meet no shortcode. */
let emojiByKey: Map<string, string> | undefined;

function readTable(): Map<string, string> {
  const table = new Map<string, string>();
  for (const entry of SHORTCODE_TABLE.split(" ")) {
    const [keys, emoji] = entry.split(":");
    for (let at = 0; at < keys.length; at += KEY_LENGTH) table.set(keys.slice(at, at + KEY_LENGTH), emoji);
  }
  return table;
}

/** If these bytes of the kernels' input name an emoji, writes it where the tokenizer reads it, and returns 1. */
export function spellShortcode(input: Uint8Array, start: number, end: number): number {
  emojiByKey ??= readTable();
  const emoji = emojiByKey.get(shortcodeKey(decoder.decode(input.subarray(start, end))));
  if (emoji === undefined) return 0;
  encoder.encodeInto(`${emoji} `, input.subarray(SPELLED_EMOJI));
  return 1;
}
