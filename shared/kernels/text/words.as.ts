import { byteAt, characterAt, classOf, codeOf, composed, lengthOf } from "./characters.as";
import {
  ALL_CAPS,
  CAPITAL,
  DIGIT,
  ELIDES,
  ELONGATED,
  FOLDS_MARKS,
  FORMS,
  HASHTAG,
  IDEOGRAPH,
  INPUT,
  LETTER,
  LINK,
  NUMBER,
  OPTIONAL,
  SPACE,
  WORD,
} from "./layout";
import { linkEnd } from "./links.as";
import { applies } from "./script-rules.as";
import { APOSTROPHE, BLANK, DOT, inRange, isOneOf, STAR, UNDERSCORE } from "./symbols.as";
import { finish, unwrite, write, writeBytes, writeInstead, written } from "./token-writer.as";

/** "sooooo" becomes "sooo": still emphatic, and one term however long it runs. */
export const LONGEST_RUN = 3;

/**
 * Reads the word, number, hashtag or link that starts at `start`, and whose letters start at `from`.
 * Returns where to read on, which is past one blank after it.
 */
export function word(start: i32, from: i32, kind: i32): i32 {
  // Sixteen bytes at once, as far as they are ASCII letters with none doubled twice: that is most words, whole.
  const folded = foldedAt(from);
  const length = ctz(~i8x16.bitmask(inRange(folded, 0x61, 0x7a)));
  const letters = (1 << length) - 1;
  const runs = i8x16.bitmask(v128.and(i8x16.eq(folded, foldedAt(from + 1)), i8x16.eq(folded, foldedAt(from + 2))));
  if (((runs | 0x8000) & letters) !== 0) return pastBlank(restOfWord(start, from, kind, 0, 0));
  const capitals = popcnt(i8x16.bitmask(i8x16.ne(v128.load(from, INPUT), folded)) & letters);
  const end = from + length;
  writeBytes(folded, length);
  // A branch, so that the next word's start need not wait for this byte.
  if (byteAt(end) === BLANK) return finish(start, end, kind, capitalsFlag(length, capitals)) + 1;
  if (isPlainEnd(end)) return finish(start, end, kind, capitalsFlag(length, capitals));
  return pastBlank(restOfWord(start, end, kind, length, capitals));
}

export function pastBlank(at: i32): i32 {
  return at + i32(byteAt(at) === BLANK);
}

/** Punctuation that is neither inside a word nor the start of a link. */
function isPlainEnd(at: i32): bool {
  return (i32(isOneOf(byteAt(at), ".,:!?")) & i32(isOneOf(byteAt(at + 1), " .!?"))) !== 0;
}

function foldedAt(at: i32): v128 {
  return v128.or(v128.load(at, INPUT), i8x16.splat(0x20));
}

function capitalsFlag(letters: i32, capitals: i32): i32 {
  return ALL_CAPS * (i32(letters > 1) & i32(capitals === letters));
}

function restOfWord(start: i32, from: i32, kind: i32, lettersSoFar: i32, capitalsSoFar: i32): i32 {
  const firstClass = kind === HASHTAG ? IDEOGRAPH : DIGIT;
  let letters = lettersSoFar;
  let capitals = capitalsSoFar;
  let previous = letters > 0 ? characterAt(from - 1) : SPACE;
  let run = 1 + i32(letters > 1 && (byteAt(from - 1) | 0x20) === (byteAt(from - 2) | 0x20));
  let flags = 0;
  let at = from;
  for (let character = characterAt(at); classOf(character) !== SPACE; character = characterAt(at)) {
    const type = classOf(character);
    if (type < firstClass && !joins(previous, codeOf(character), at + lengthOf(character), letters)) break;
    at += lengthOf(character);
    if (type === OPTIONAL && letters > 0 && applies(FOLDS_MARKS)) continue;
    const accented = composed(previous, character);
    if (accented !== 0) {
      if (run <= LONGEST_RUN) unwrite();
      write(codeOf(accented));
      previous = accented;
      continue;
    }
    run = type >= LETTER && codeOf(character) === codeOf(previous) ? run + 1 : 1;
    if (run >= LONGEST_RUN) flags = ELONGATED;
    if (run <= LONGEST_RUN) write(codeOf(character));
    letters += i32(type >= LETTER);
    capitals += i32(type === CAPITAL);
    previous = character;
    if (codeOf(character) === APOSTROPHE && kind === WORD && applies(ELIDES)) break;
  }
  flags |= capitalsFlag(letters, capitals);
  if (kind === HASHTAG) return finish(start, at, HASHTAG, flags);
  const end = linkEnd(start, at);
  if (end === start) return finish(start, at, letters > 0 ? WORD : NUMBER, flags);
  writeInstead("http://url");
  return finish(start, end, LINK, 0);
}

/** Whether a symbol is inside a word: don't, snake_case, f**k, u.s.a, 3.5, 10:30. */
function joins(previous: i32, joiner: i32, next: i32, letters: i32): bool {
  const following = characterAt(next);
  const type = classOf(following);
  if (type === SPACE) return false;
  if (joiner === APOSTROPHE) return type >= LETTER;
  if (joiner === UNDERSCORE) return isInName(following);
  if (classOf(previous) === DIGIT) return type === DIGIT && isOneOf(joiner, ".,:/");
  if (joiner !== STAR && (joiner !== DOT || type < LETTER)) return false;
  const afterNext = classOf(characterAt(next + lengthOf(following)));
  if (joiner === DOT)
    return afterNext < DIGIT && (letters === 1 || (letters > 1 && load<u8>(written - 2, FORMS) === DOT));
  return letters <= 2 && (type >= LETTER || (codeOf(following) === STAR && afterNext >= LETTER));
}

export function isInName(character: i32): bool {
  return classOf(character) >= DIGIT || codeOf(character) === UNDERSCORE;
}
