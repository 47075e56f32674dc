// Undoes what programs leave in a text when they save it: escapes, HTML and mojibake.
import { TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { decodeEntity } from "../../text/characters.ts";

/** A text that needs undoing starts with "b" and a quote, or holds one of these. The tokenizer reads a single entity by itself. */
const SIGN = /[\\ÃÂâðÐØ‚\uf8ff]|<[a-zA-Z/89]|&amp;#?\w+;|&lt;[a-z]/;

export function unescaped(saved: string): string {
  const isBytes = saved[0] === "b" && (saved[1] === "'" || saved[1] === '"');
  return isBytes || SIGN.test(saved) ? plainText(saved) : saved;
}

export function plainText(saved: string): string {
  let text = saved.replace(/^b(['"])(.*)\1$/s, "$2");
  if (!BETWEEN_WORDS.test(text)) text = text.replace(ESCAPE, characterOf);
  // A text that was saved twice has each fault twice over.
  for (let before = "", round = 0; text !== before && round < 4; round++) {
    before = text;
    text = withoutEntities(withoutHtml(text));
    if (/[\xc2-\xf0‚\uf8ff]/.test(text)) text = CODE_PAGES.reduce(withoutMojibake, text);
  }
  return text;
}

/** A backslash in a Windows path or between lines of verse shows that the text's others are no escapes either. */
const BETWEEN_WORDS = /\b[C-H]:\\|\w\\[a-mo-qsvwyz][a-z]/;

/** A code as Python and JSON write it, or as R does; and a letter after a backslash. */
const ESCAPE = new RegExp(
  String.raw`\\{1,4}(?:u(#{4})|U000(#{5})|x(##))|<U\+(?:000)?(#{4,5})>|<([89a-f]#)>`
    .concat(String.raw`|\\{1,4}(n|[rt](?![a-z])|['"])`)
    .replaceAll("#", "[\\da-fA-F]"),
  "g",
);

function characterOf(_whole: string, ...groups: string[]): string {
  const code = groups.slice(0, 5).find(Boolean);
  if (code) return String.fromCodePoint(Number.parseInt(code, 16));
  return JSON.parse(`"\\${groups[5].replace("'", "u0027")}"`);
}

export const withoutEntities = (text: string): string => text.replace(/&#?\w{1,8};/g, entityOf);

function entityOf(entity: string): string {
  const code = decodeEntity(Buffer.from(entity), 1, entity.length - 1);
  return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : entity;
}

/** Only tags that posts are formatted with, so that "<3" and "<sarcasm>" stay. */
const TAG = /<\/?(?:p|div|blockquote|br|li|a|span|b|i|u|s|em|strong|del|ul|ol|pre|code|h\d|img)(?:\s[^<>]*)?\/?>/gi;

function withoutHtml(text: string): string {
  if (!text.match(TAG)?.some((tag) => /^<(\/|br)/i.test(tag))) return text;
  return text
    .replace(TAG, (tag) => (/^<(p\b|div|bl|h\d)/i.test(tag) ? "\n\n" : /^<(br|li)/i.test(tag) ? "\n" : ""))
    .trim();
}

/** What the bytes from 0x80 on look like in the code pages that Excel takes UTF-8 for. */
const CODE_PAGES = ["windows-1252", "macintosh"].map((name) =>
  new TextDecoder(name).decode(Uint8Array.from({ length: 128 }, (_, at) => 128 + at)),
);

const SEQUENCE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|\xf0[\x90-\xbf][\x80-\xbf]{2}/g;
/** Sound text can hold a sequence by chance, as "café…”" does, but none of these. */
const SURE_SEQUENCE = new RegExp(`[\xc2\xc3][\xa0-\xbf]|\xe2[\x80-\xa0][\x80-\xbf]|\xf0\x9f|(${SEQUENCE.source}){2}`);

/** Decodes by hand, since R writes each half of a surrogate pair as a sequence of its own. */
function withoutMojibake(text: string, codePage: string): string {
  const bytes = text.replace(/[\xa0-\uffff]/g, (character) => String.fromCharCode(128 + codePage.indexOf(character)));
  if (!SURE_SEQUENCE.test(bytes) && !/[\xc2-\xf0][\x80-\x9f]/.test(text)) return text;
  let [mended, copied] = ["", 0];
  for (const { 0: sequence, index } of bytes.matchAll(SEQUENCE)) {
    let code = sequence.charCodeAt(0) & (0x7f >> sequence.length);
    for (let at = 1; at < sequence.length; at++) code = (code << 6) | (sequence.charCodeAt(at) & 0x3f);
    mended += text.slice(copied, index) + String.fromCodePoint(code);
    copied = index + sequence.length;
  }
  return mended + text.slice(copied);
}
