import { InputError, quote } from "../errors.ts";
import type { Target } from "../labels.ts";
import { tokensIn } from "./normal-forms.ts";
import { HASHTAG, LINK, MENTION, type Token, type Tokens } from "./tokens.ts";

type Run = [first: number, last: number];

const encoder = new TextEncoder();

/**
 * The first and last token of the target. `tokens` must hold the text alone. One that the target covers in part is
 * split, so that the target's tokens hold its characters and no others.
 */
export function locateTarget(text: string, tokens: Tokens, target: Target): Run {
  if (typeof target !== "string") return isolate(text, tokens, ...rangeOf(text, target));
  // Whole tokens come first, so that "ice" is not found inside "nice".
  const phrase = tokensIn(target);
  const all = Array.from({ length: tokens.ownCount }, (_, index) => tokens.at(index));
  const run = findRun(all, phrase, asWritten) ?? findRun(all, phrase, inAnyCase);
  if (run) return run;
  const from = phrase.length === 0 ? -1 : text.indexOf(target);
  if (from < 0) throw new InputError(`The phrase ${quote(target)} is not in the text. Give it as it is written there.`);
  return isolate(text, tokens, from, from + target.length);
}

/** The characters that a target names. With none, the whole text. */
export function phraseOf(text: string, target: Target = text): string {
  return typeof target === "string" ? target : text.slice(...rangeOf(text, target));
}

const asWritten = ({ written }: Token): string => written;

/** All mentions share one normal form, as all links do, so theirs would find the wrong one. */
const inAnyCase = ({ kind, form, written }: Token): string =>
  kind === MENTION || kind === LINK ? written.toLowerCase() : form;

function findRun(text: readonly Token[], phrase: readonly Token[], spell: (token: Token) => string): Run | undefined {
  const [all, wanted] = [text, phrase].map((tokens) => `\n${tokens.map(spell).join("\n")}\n`);
  const at = phrase.length === 0 ? -1 : all.indexOf(wanted);
  if (at < 0) return undefined;
  const first = all.slice(0, at).split("\n").length - 1;
  return [first, first + phrase.length - 1];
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
