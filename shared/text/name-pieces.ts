// Names are matched by pieces and not by tokens, which join "Delta's" and "anti-Delta" and may read "D:" as a face.

import { decodeEntity } from "./characters.ts";
import { tokenSpansIn } from "./token-spans.ts";
import { LINK } from "./tokens.ts";

/** A word with any sign before it, a link, an ending such as 's, or one other character. */
export interface Piece {
  /** The same in every letter case, with or without accents. */
  readonly key: string;
  readonly from: number;
  readonly to: number;
}

/** These scripts put no blanks between words, so each of their characters is a piece. */
const UNSPACED = String.raw`[\p{Ideographic}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]`;
const LETTER = String.raw`(?:(?!${UNSPACED}|ʼ)[\p{L}\p{Nd}_]\p{M}*)`;
const APOSTROPHE = "['‘’ʼ´`′]";
const ENDING = `${APOSTROPHE}(?:[sSdD]|ll|LL|[vr]e|[VR]E)(?!${LETTER})`;
const WORD = `[@#$＠＃]?${LETTER}+(?:(?!${ENDING})${APOSTROPHE}${LETTER}+)*`;
const ENTITY = String.raw`&#?\w{1,8};`;
const PIECE = String.raw`${ENTITY}|${WORD}|${ENDING}|[^\s\p{Cc}\p{Cf}\p{M}]\p{M}*`;

// Unicode's patterns take milliseconds to compile, which a program that names no target is spared.
let pattern: RegExp | undefined;
const APOSTROPHES = new RegExp(APOSTROPHE, "g");
const ACCENTS = /[\u0300-\u036f]|\ufe0e|\ufe0f/g;

export function piecesIn(text: string): Piece[] {
  const pieces: Piece[] = [];
  const add = (from: number, to: number): void => {
    const key = keyOf(text.slice(from, to));
    if (key.trim() !== "") pieces.push({ key, from, to });
  };
  const addAll = (from: number, to: number): void => {
    pattern ??= new RegExp(PIECE, "gu");
    for (const { 0: found, index } of text.slice(from, to).matchAll(pattern))
      add(from + index, from + index + found.length);
  };
  let done = 0;
  for (const { kind, from, to } of tokenSpansIn(text)) {
    if (kind !== LINK) continue;
    addAll(done, from);
    add(from, to);
    done = to;
  }
  addAll(done, text.length);
  return pieces;
}

function keyOf(written: string): string {
  if (/^\w+$/.test(written)) return written.toUpperCase();
  const code = written[0] === "&" ? decodeEntity(new TextEncoder().encode(written), 1, written.length - 1) : 0;
  const plain = code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : written;
  return plain.replace(APOSTROPHES, "'").normalize("NFKD").replace(ACCENTS, "").toUpperCase();
}
