import { InputError, quote } from "../errors.ts";
import type { Target } from "../labels.ts";
import { plainTokensIn } from "./token-spans.ts";
import { HASHTAG, LINK, MENTION, type Tokens } from "./tokens.ts";

type Run = [first: number, last: number];

const encoder = new TextEncoder();

/**
 * The first and last token of the target. `tokens` must hold the text alone. One that the target covers in part is
 * split, so that the target's tokens hold its characters and no others.
 */
export function locateTarget(text: string, tokens: Tokens, target: Target): Run {
  if (typeof target !== "string") return isolate(text, tokens, ...rangeOf(text, target));
  // Whole tokens come first, so that "ice" is not found inside "nice".
  const phrase = plainTokensIn(target);
  const run = findRun(tokens, phrase, areWrittenAlike) ?? findRun(tokens, phrase, areAlikeInAnyCase);
  if (run) return run;
  const from = phrase.count === 0 ? -1 : text.indexOf(target);
  if (from < 0) throw new InputError(`The phrase ${quote(target)} is not in the text. Give it as it is written there.`);
  return isolate(text, tokens, from, from + target.length);
}

/** The characters that a target names. With none, the whole text. */
export function phraseOf(text: string, target: Target = text): string {
  return typeof target === "string" ? target : text.slice(...rangeOf(text, target));
}

/** Compares a token of a text with one of a phrase. */
type Likeness = (text: Tokens, index: number, phrase: Tokens, nth: number) => boolean;

const areWrittenAlike: Likeness = (text, index, phrase, nth) => {
  const length = text.ends[index] - text.starts[index];
  if (length !== phrase.ends[nth] - phrase.starts[nth]) return false;
  for (let at = 0; at < length; at++)
    if (text.memory.input[text.starts[index] + at] !== phrase.memory.input[phrase.starts[nth] + at]) return false;
  return true;
};

const areAlikeInAnyCase: Likeness = (text, index, phrase, nth) =>
  text.hashes[index] === phrase.hashes[nth] && inAnyCase(text, index) === inAnyCase(phrase, nth);

/** All mentions share one normal form, as all links do, so theirs would find the wrong one. */
function inAnyCase(tokens: Tokens, index: number): string {
  const kind = tokens.kinds[index];
  return kind === MENTION || kind === LINK ? tokens.at(index).written.toLowerCase() : tokens.form(index);
}

/** By Knuth, Morris and Pratt, since trying each place takes quadratic time on a text that repeats itself. */
function findRun(text: Tokens, phrase: Tokens, areAlike: Likeness): Run | undefined {
  const { count } = phrase;
  // By how many of the phrase's tokens have matched: how many still do when the next one does not.
  const fallbacks = [-1];
  const advance = (matched: number, tokens: Tokens, index: number): number => {
    while (matched >= 0 && !areAlike(tokens, index, phrase, matched)) matched = fallbacks[matched];
    return matched + 1;
  };
  for (let nth = 0; nth + 1 < count; nth++) fallbacks.push(advance(fallbacks[nth], phrase, nth));
  for (let index = 0, matched = 0; count > 0 && index < text.ownCount; index++) {
    matched = advance(matched, text, index);
    if (matched === count) return [index + 1 - count, index];
  }
  return undefined;
}

function rangeOf(text: string, target: Exclude<Target, string>): [from: number, to: number] {
  return "from" in target ? charactersOf(text, target) : wordsOf(text, target);
}

function wordsOf(text: string, { start, end }: { start: number; end: number }): [from: number, to: number] {
  const words = [...text.matchAll(/\S+/g)];
  if (!(words[start] && words[end] && start <= end)) {
    throw new InputError(
      `The span ${start} to ${end} is outside the text, which has ${words.length} words. Count them from 0, and include the last.`,
    );
  }
  return [words[start].index, words[end].index + words[end][0].length];
}

function charactersOf(text: string, { from, to }: { from: number; to: number }): [from: number, to: number] {
  if (!(Number.isInteger(from) && Number.isInteger(to) && from >= 0 && from < to && to <= text.length)) {
    throw new InputError(
      `The span from ${from} to ${to} is empty or outside the text, whose length is ${text.length}. Count as text.slice(from, to) does.`,
    );
  }
  return [from, to];
}

function isolate(text: string, tokens: Tokens, from: number, to: number): Run {
  const [start, end] = [from, to].map((index) => {
    if ((text.codePointAt(index - 1) ?? 0) > 0xffff) {
      throw new InputError(`The span cuts the character at ${index - 1} in half. An emoji takes two indexes or more.`);
    }
    return encoder.encode(text.slice(0, index)).length;
  });
  split(tokens, [start, end]);
  const [first, last] = tokensWithin(tokens, start, end);
  if (first < 0 || last < first) throw new InputError("The span holds only invisible characters. Choose a word.");
  return [first, last];
}

/** Splits the tokens that run across any of these byte offsets. */
function split(tokens: Tokens, offsets: readonly number[]): void {
  const cuts = offsets.flatMap((offset) => {
    const [index, last] = tokensWithin(tokens, offset, offset);
    return index < 0 || index !== last ? [] : [{ offset, isInHashtag: tokens.kinds[index] === HASHTAG }];
  });
  if (cuts.length === 0) return;
  // The text is read again in pieces, so that no token runs across a cut.
  const bounds = [0, ...cuts.map(({ offset }) => offset), tokens.ends[tokens.ownCount - 1]];
  tokens.setCount(
    bounds.slice(1).reduce((count, end, at) => tokens.memory.kernels.tokenize(bounds[at], end, count, 0), 0),
  );
  // The rest of a hashtag is a hashtag too, or the words that run together in it would not be told apart.
  const forms = Array.from({ length: tokens.ownCount }, (_, index) => tokens.form(index));
  for (const { offset } of cuts.filter(({ isInHashtag }) => isInHashtag)) {
    const [index] = tokensWithin(tokens, offset, offset);
    if (index < 0) continue;
    tokens.kinds[index] = HASHTAG;
    forms[index] = `#${forms[index]}`;
  }
  tokens.setForms(forms, 0);
}

function tokensWithin({ ownCount, starts, ends }: Tokens, start: number, end: number): Run {
  return [
    ends.subarray(0, ownCount).findIndex((tokenEnd) => tokenEnd > start),
    starts.subarray(0, ownCount).findLastIndex((tokenStart) => tokenStart < end),
  ];
}
