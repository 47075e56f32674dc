import { byteAt, characterAt, classOf, codeOf, lengthOf, SHORTCODE, tripleAt, voiced } from "./characters.as";
import { emoticonEnd } from "./emoticons.as";
import {
  DIGIT,
  ELONGATED,
  EMOJI,
  EMOTICON,
  ENDS,
  ENDS_CLAUSE,
  FOLDS_MARKS,
  HASHTAG,
  IDEOGRAPH,
  INPUT,
  KINDS,
  MENTION,
  MODIFIER,
  PICTOGRAPH,
  PUNCTUATION,
  REGION,
  SPACE,
  SPELLED_EMOJI,
  STARTS,
  WORD,
} from "./layout";
import { applies, useRules } from "./script-rules.as";
import { shortcodeEnd, startText } from "./shortcodes.as";
import { AT, BANG, BLANK, ELLIPSIS, HASH, inRange, isOneOf, QUERY, ZERO_WIDTH_JOINER } from "./symbols.as";
import { continueAt, count, finish, write, writeIdeograph, writeInstead } from "./token-writer.as";
import { isInName, LONGEST_RUN, pastBlank, word } from "./words.as";

/** That of the text which is being split. */
let firstToken = 0;

/**
 * Splits INPUT from `start` to `end` into tokens, in one pass. They get the indexes from `first` on, and it returns
 * where they end. Any bytes are accepted. Only white space and invisible characters lie outside every token.
 */
export function tokenize(start: i32, end: i32, first: i32, rules: i32): i32 {
  const following = v128.load(end, INPUT);
  v128.store(end, i8x16.splat(i8(BLANK)), INPUT);
  continueAt(first);
  firstToken = first;
  startText(start);
  useRules(rules);
  let at = start;
  while (at < end) {
    const isLetter = u32((byteAt(at) | 0x20) - 0x61) < 26;
    at = isLetter ? word(at, at, WORD) : pastBlank(otherToken(at));
  }
  v128.store(end, following, INPUT);
  return count;
}

const CLAUSE_ENDS = ",.:;!?…。、";

function otherToken(start: i32): i32 {
  // The commonest case: one mark of punctuation, which is too short for a face.
  if (byteAt(start + 1) === BLANK && isOneOf(byteAt(start), CLAUSE_ENDS)) {
    write(byteAt(start));
    return finish(start, start + 1, PUNCTUATION, ENDS_CLAUSE);
  }
  const character = characterAt(start);
  const next = start + lengthOf(character);
  const type = classOf(character);
  const symbol = codeOf(character);
  if (symbol === AT && isInName(characterAt(next)) && !follows(start, WORD)) return mention(start, next);
  if (type >= DIGIT) return voicesKana(start, character) ? next : word(start, start, WORD);
  if (type === SPACE || type === MODIFIER) return next;
  if (type === PICTOGRAPH || type === REGION) return emoji(start, character);
  if (type === IDEOGRAPH) {
    write(symbol);
    return ideographs(finish(start, next, WORD, 0));
  }
  if (symbol === HASH && classOf(characterAt(next)) >= IDEOGRAPH) {
    write(HASH);
    return word(start, next, HASHTAG);
  }
  if (symbol === SHORTCODE) return shortcode(start);
  const faceEnd = emoticonEnd(start, !followsToken(start));
  return faceEnd > start ? emoticon(start, faceEnd) : punctuation(start, symbol);
}

/** Each is a token. The commonest take this short way. */
function ideographs(start: i32): i32 {
  let at = start;
  for (let next = tripleAt(at); classOf(next) === IDEOGRAPH && codeOf(next) <= 0xffff; next = tripleAt(at))
    at = writeIdeograph(at, codeOf(next));
  return at;
}

/** Whether the character is a mark that voices the kana before it. If so, it makes that token the voiced one. */
function voicesKana(start: i32, mark: i32): bool {
  if (!follows(start, WORD)) return false;
  const kanaStart = load<i32>((count - 1) << 2, STARTS);
  const code = voiced(characterAt(kanaStart), mark);
  if (code === 0 || !applies(FOLDS_MARKS)) return false;
  continueAt(count - 1);
  write(code);
  finish(kanaStart, start + lengthOf(mark), WORD, 0);
  return true;
}

function mention(start: i32, from: i32): i32 {
  const bytes = v128.load(from, INPUT);
  const isPlain = v128.or(inRange(v128.or(bytes, i8x16.splat(0x20)), 0x61, 0x7a), inRange(bytes, 0x30, 0x39));
  let at = from + ctz(~i8x16.bitmask(isPlain));
  for (let character = characterAt(at); isInName(character); character = characterAt(at)) at += lengthOf(character);
  writeInstead("@user");
  return finish(start, at, MENTION, 0);
}

/** One emoji with its modifiers and all that is joined to it. Its normal form has no skin tone. */
function emoji(start: i32, first: i32): i32 {
  write(codeOf(first));
  let at = start + lengthOf(first);
  let needsRegion = classOf(first) === REGION;
  let previous = first;
  while (true) {
    const character = characterAt(at);
    const type = classOf(character);
    const isJoined = type === PICTOGRAPH && codeOf(previous) === ZERO_WIDTH_JOINER;
    if (isJoined) write(ZERO_WIDTH_JOINER);
    if (isJoined || (type === REGION && needsRegion)) write(codeOf(character));
    else if (type !== MODIFIER && codeOf(character) !== ZERO_WIDTH_JOINER) break;
    needsRegion = false;
    previous = character;
    at += lengthOf(character);
  }
  return finish(start, at, EMOJI, 0);
}

/** The token that the emoji itself would give, with the span of its name. */
function shortcode(start: i32): i32 {
  const end = shortcodeEnd(start);
  const index = count;
  otherToken(SPELLED_EMOJI);
  if (count > index) store<i32>(index << 2, start, STARTS);
  // A skin tone gives no token, and joins the emoji before it.
  if (count > index || follows(start, EMOJI)) store<i32>((count - 1) << 2, end, ENDS);
  return end;
}

/** ":)))" has the normal form ":)", and counts as elongated. */
function emoticon(start: i32, faceEnd: i32): i32 {
  let at = start;
  let mouth = 0;
  for (let character = characterAt(at); at < faceEnd || codeOf(character) === mouth; character = characterAt(at)) {
    mouth = codeOf(character);
    if (at < faceEnd) write(mouth);
    at += lengthOf(character);
  }
  return finish(start, at, EMOTICON, at > faceEnd ? ELONGATED : 0);
}

/** A run of one symbol, or any mix of "!" and "?", whose normal form is "?!". */
function punctuation(start: i32, symbol: i32): i32 {
  const partner = symbol === BANG ? QUERY : symbol === QUERY ? BANG : symbol;
  let at = start;
  let run = 0;
  let isMixed = false;
  for (let next = characterAt(at); codeOf(next) === symbol || codeOf(next) === partner; next = characterAt(at)) {
    if (codeOf(next) !== symbol) isMixed = true;
    if (run++ < LONGEST_RUN) write(symbol);
    at += lengthOf(next);
  }
  if (isMixed) writeInstead("?!");
  if (symbol === ELLIPSIS) writeInstead("...");
  return finish(start, at, PUNCTUATION, ENDS_CLAUSE * i32(isOneOf(symbol, CLAUSE_ENDS)));
}

function followsToken(at: i32): bool {
  return count > firstToken && load<i32>((count - 1) << 2, ENDS) === at;
}

function follows(at: i32, kind: i32): bool {
  return followsToken(at) && i32(load<u8>(count - 1, KINDS)) === kind;
}
