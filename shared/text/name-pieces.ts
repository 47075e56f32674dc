// Names are matched by pieces and not by tokens, which join "Delta's" and "anti-Delta" and may read "D:" as a face.

import { BLANK } from "../kernels/ascii.ts";
import { HASH_SEED, hashByte } from "../tables/hash.ts";
import { decodeEntity } from "./characters.ts";
import { tokenSpansIn } from "./token-spans.ts";
import { LINK } from "./tokens.ts";

/** These scripts put no blanks between words, so each of their characters is a piece. */
const UNSPACED = String.raw`[\p{Ideographic}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]`;
const LETTER = String.raw`(?:(?!${UNSPACED}|ʼ)[\p{L}\p{Nd}_]\p{M}*)`;
const APOSTROPHE = "['‘’ʼ´`′]";
const ENDING = `${APOSTROPHE}(?:[sSdD]|ll|LL|[vr]e|[VR]E)(?!${LETTER})`;
const WORD = `[@#$＠＃]?${LETTER}+(?:(?!${ENDING})${APOSTROPHE}${LETTER}+)*`;
/** French and Italian put these before a name: d'Orange, dell'Inter. */
const ELIDED = "(?:c|d|j|l|m|n|s|t|(?:jus|lors|puis)?qu|un|(?:a|co|da|de|ne|que|su)ll|quest)".replace(
  /[a-z]/g,
  (letter) => `[${letter}${letter.toUpperCase()}]`,
);
const ELISION = `[@#$＠＃]?${ELIDED}(?!${ENDING})${APOSTROPHE}(?=${LETTER})`;
const ENTITY = String.raw`&#?\w{1,8};`;
const PIECE = String.raw`${ENTITY}|${ELISION}|${WORD}|${ENDING}|[^\s\p{Cc}\p{Cf}\p{M}]\p{M}*`;

// Unicode's patterns take milliseconds to compile, which a program that names no target is spared.
let pattern: RegExp | undefined;
const APOSTROPHES = new RegExp(APOSTROPHE, "g");
/** ASCII with no entity, and no apostrophe but the usual one. */
const IS_OWN_KEY = /^[!-%'-_a-~]+$/;
const ACCENTS = /[\u0300-\u036f]|\ufe0e|\ufe0f/g;

const [AMPERSAND, UNDERSCORE, DELETE] = ["&", "_", "\x7f"].map((character) => character.charCodeAt(0));
const asciiWhere = (pattern: RegExp): Uint8Array =>
  Uint8Array.from({ length: DELETE + 1 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
const IS_IN_WORD = asciiWhere(/\w/);
const IS_SIGN = asciiWhere(/[@#$]/);
const IS_APOSTROPHE = asciiWhere(new RegExp(APOSTROPHE));

/** A text's pieces. Each is a word with any sign before it, a link, an ending such as 's, an opening such as l', or one other character. */
export class Pieces {
  /** As in `text.slice(starts[index], ends[index])`. */
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  /** The digest of each key. It rules out most pieces, whose keys then need not be made. */
  readonly digests: number[] = [];
  count = 0;
  private text = "";

  /** Replaces the pieces with those of this text. */
  read(text: string): this {
    this.text = text;
    this.count = 0;
    const { count, kinds, starts, ends } = tokenSpansIn(text);
    let done = 0;
    for (let index = 0; index < count; index++) {
      if (kinds[index] !== LINK) continue;
      this.addAll(done, starts[index]);
      done = ends[index];
      this.add(starts[index], done);
    }
    this.addAll(done, text.length);
    return this;
  }

  /** The same in every letter case, with or without accents. Past the last piece it is empty. */
  keyAt(index: number): string {
    return index < this.count ? keyOf(this.text.slice(this.starts[index], this.ends[index])) : "";
  }

  private addAll(from: number, to: number): void {
    const { text } = this;
    for (let at = from; at < to; ) {
      if (text.charCodeAt(at) === BLANK) at++;
      else at = this.addPlain(at, to) || this.addNext(at, to);
    }
  }

  /** The short way to what PIECE finds, for a word or a mark of ASCII that nothing can join. Returns its end, or 0. */
  private addPlain(from: number, to: number): number {
    const { text } = this;
    const first = text.charCodeAt(from);
    if (first < BLANK || first >= DELETE || first === AMPERSAND || IS_APOSTROPHE[first]) return 0;
    const isWord = IS_IN_WORD[first] | IS_SIGN[first];
    let digest = digestWith(HASH_SEED, first);
    let end = from + 1;
    for (; end < to; end++) {
      const code = text.charCodeAt(end);
      if (code > DELETE || IS_APOSTROPHE[code]) return 0;
      if (!(isWord & IS_IN_WORD[code])) break;
      digest = digestWith(digest, code);
    }
    this.push(from, end, digest);
    return end;
  }

  /** Adds the first piece from there on, and returns its end. */
  private addNext(from: number, to: number): number {
    pattern ??= new RegExp(PIECE, "gu");
    pattern.lastIndex = from;
    const found = pattern.exec(this.text.slice(0, to));
    if (!found) return to;
    const end = found.index + found[0].length;
    this.add(found.index, end);
    return end;
  }

  private add(from: number, to: number): void {
    const key = keyOf(this.text.slice(from, to));
    if (key.trim() !== "") this.push(from, to, digestOf(key));
  }

  private push(from: number, to: number, digest: number): void {
    this.starts[this.count] = from;
    this.ends[this.count] = to;
    this.digests[this.count++] = digest;
  }
}

/** A hash that leaves out ASCII's marks and letter case, so that "@Delta_Air" has the same one as "DELTAAIR". */
export function digestOf(key: string): number {
  let digest = HASH_SEED;
  for (let at = 0; at < key.length; at++) digest = digestWith(digest, key.charCodeAt(at));
  return digest;
}

function digestWith(digest: number, code: number): number {
  return code > DELETE || (IS_IN_WORD[code] && code !== UNDERSCORE) ? hashByte(digest, code | 0x20) : digest;
}

function keyOf(written: string): string {
  if (IS_OWN_KEY.test(written)) return written.toUpperCase();
  const code = written[0] === "&" ? decodeEntity(new TextEncoder().encode(written), 1, written.length - 1) : 0;
  const plain = code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : written;
  return plain.replace(APOSTROPHES, "'").normalize("NFKD").replace(ACCENTS, "").toUpperCase();
}
