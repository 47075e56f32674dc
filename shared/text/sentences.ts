import { BLANK } from "../kernels/ascii.ts";
import { type TokenSpans, tokenSpansIn } from "./token-spans.ts";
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
  const tokens = tokenSpansIn(text);
  const sentences: { start: number; end: number }[] = [];
  let hadWords = false;
  for (let first = 0; first < tokens.count; ) {
    const next = endOfRun(text, tokens, first);
    const end = tokens.ends[next - 1];
    let hasWords = false;
    for (let at = first; at < next && !hasWords; at++) hasWords = isWord(tokens.kinds[at]);
    // A line of emoji or links is no sentence of its own.
    if (first === 0 || (hasWords && hadWords)) sentences.push({ start: tokens.starts[first], end });
    else sentences[sentences.length - 1].end = end;
    hadWords ||= hasWords;
    first = next;
  }
  return sentences;
}

const isAside = (kind: number): boolean => kind === EMOJI || kind === EMOTICON || kind === LINK;
const isWord = (kind: number): boolean => kind !== PUNCTUATION && !isAside(kind);

/** A run of tokens ends at a line break, or after a stop that ends a sentence, with whatever trails it. */
function endOfRun(text: string, { count, kinds, starts, ends }: TokenSpans, first: number): number {
  let stop: { from: number; to: number } | undefined;
  for (let at = first; at < count; at++) {
    const kind = kinds[at];
    const from = starts[at];
    if (at > first && breaksLine(text, ends[at - 1], from)) return at;
    const mark = kind === PUNCTUATION ? text.slice(from, ends[at]) : kind === EMOJI ? text[from] : "";
    if (mark !== "" && STOP.test(mark)) stop = { from: stop?.from ?? from, to: ends[at] };
    else if (stop && !isAside(kind) && !(from === ends[at - 1] && CLOSER.test(mark))) {
      if (endsSentence(text, starts[first], stop, from)) return at;
      stop = undefined;
    }
  }
  return count;
}

function breaksLine(text: string, from: number, to: number): boolean {
  for (let at = from; at < to; at++) if (text.charCodeAt(at) !== BLANK && LINE_BREAK.test(text[at])) return true;
  return false;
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
