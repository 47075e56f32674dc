import { type TokenSpan, tokenSpansIn } from "./token-spans.ts";
import { EMOJI, EMOTICON, LINK, PUNCTUATION } from "./tokens.ts";

/** As in `text.slice(start, end)`. */
export interface Sentence {
  readonly start: number;
  readonly end: number;
}

const LINE_BREAK = /[\n\r\u2028\u2029]/;
const STOP = /[.!?…‼⁉。．！？｡؟।]/;
const CLOSER = /^(?:[\p{Pe}\p{Pf}"'*,;:]|&quot;)/u;
const CAPITAL = /^[^\p{L}\p{N}\s]{0,3}\p{Lu}/u;

// These match what stands before a full stop.
const TITLE = /(?:^|[^\p{L}\p{N}'’])(?:mrs?|ms|dr|prof|st|mt|sen|rep|gov|lt|sgt|capt|rev|vs|cf|[a-hj-z])$/iu;
const SHORTENED = /\b(?:etc|inc|ltd|co|corp|jr|sr|approx|dept|ave|blvd|oz|lbs?|ft|[ap]\.m)$/i;
const BEFORE_NUMBER = /\b(?:no|nr|vol|pt|ep|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)$/i;
/** More than any of those patterns, or CAPITAL, reads. */
const NEAR = 8;

/** A text's sentences, in order and without the blanks between them. A text with any token has at least one. */
export function sentencesIn(text: string): Sentence[] {
  const sentences: { start: number; end: number }[] = [];
  let hadWords = false;
  for (const run of runsOf(text, tokenSpansIn(text))) {
    const [end, hasWords] = [run[run.length - 1].to, run.some(isWord)];
    // A line of emoji or links is no sentence of its own.
    if (sentences.length === 0 || (hasWords && hadWords)) sentences.push({ start: run[0].from, end });
    else sentences[sentences.length - 1].end = end;
    hadWords ||= hasWords;
  }
  return sentences;
}

const isAside = ({ kind }: TokenSpan): boolean => kind === EMOJI || kind === EMOTICON || kind === LINK;
const isWord = (token: TokenSpan): boolean => token.kind !== PUNCTUATION && !isAside(token);

/** Cuts at each line break, and after each stop that ends a sentence, with whatever trails it. */
function* runsOf(text: string, tokens: readonly TokenSpan[]): Generator<TokenSpan[]> {
  let first = 0;
  let stop: { from: number; to: number } | undefined;
  for (const [at, token] of tokens.entries()) {
    const gap = text.slice(tokens[at - 1]?.to ?? token.from, token.from);
    const mark = token.kind === PUNCTUATION ? text.slice(token.from, token.to) : "";
    const isStop = STOP.test(mark) || (token.kind === EMOJI && STOP.test(text[token.from]));
    const trails = isStop || isAside(token) || (gap === "" && CLOSER.test(mark));
    if (LINE_BREAK.test(gap) || (stop && !trails && endsSentence(text, tokens[first].from, stop, token.from))) {
      yield tokens.slice(first, at);
      [first, stop] = [at, undefined];
    }
    if (isStop) stop = { from: stop?.from ?? token.from, to: token.to };
    else if (!trails) stop = undefined;
  }
  if (first < tokens.length) yield tokens.slice(first);
}

/** `start` is where the sentence began, and `next` where another would. */
function endsSentence(text: string, start: number, stop: { from: number; to: number }, next: number): boolean {
  const marks = text.slice(stop.from, stop.to);
  if (/[^.…\s]/.test(marks)) return true;
  const before = text.slice(Math.max(start, stop.from - NEAR), stop.from);
  const after = text.slice(next, next + NEAR);
  // A sentence often goes on after an ellipsis.
  if (marks !== "." || SHORTENED.test(before)) return CAPITAL.test(after);
  const isListNumber = /^\d{1,2}$/.test(before);
  if (isListNumber || TITLE.test(before) || (BEFORE_NUMBER.test(before) && /^\d/.test(after))) return false;
  // Without a blank it may be inside a name, such as "node.js".
  return next > stop.to || CAPITAL.test(after);
}
