import { NEWLINE, TAB } from "../kernels/ascii.ts";
import { hashTerm } from "../text/normal-forms.ts";
import { AFFIRMATIVE, EMOJI, EMOTICON, HASHTAG, NEGATOR, STOP_WORD, type Tokens, WORD } from "../text/tokens.ts";

const COUNTED_KINDS = (1 << WORD) | (1 << HASHTAG) | (1 << EMOJI) | (1 << EMOTICON);
const LONGEST_TERM = 60;

/** The model's stop words leave these out, since a negation must reach them. They say nothing of a post's subject. */
const GRAMMAR = new Set(
  `am is are was were be been being have has had having do does did doing will would shall should can could may might
  must get gets got getting there here then when where why how so too very just also now even only other such more much
  we've we'll we'd they've they'll they'd you'd he'd she'd he'll she'll it'll what's who's here's how's let's ive rt via`
    .split(/\s+/)
    .map(hashTerm),
);

/** A long post gives only the terms that fit. */
const lines = Buffer.alloc(1_000);

/** The terms of text number `text` of a batch, a line each, with a tab before a negated word. */
export function termsOf(tokens: Tokens, text: number): string {
  const { kinds, flags, contexts, forms, offsets, hashes } = tokens;
  let length = 0;
  for (let index = tokens.textStarts[text]; index < tokens.ownEnds[text]; index++) {
    if (flags[index] & (STOP_WORD | NEGATOR) || !((COUNTED_KINDS >> kinds[index]) & 1)) continue;
    const [start, end] = [offsets[index], offsets[index + 1]];
    if (end - start > LONGEST_TERM || GRAMMAR.has(hashes[index])) continue;
    if (length + LONGEST_TERM + 2 > lines.length) break;
    if (contexts[index] !== AFFIRMATIVE && kinds[index] === WORD) lines[length++] = TAB;
    for (let at = start; at < end; at++) lines[length++] = forms[at];
    lines[length++] = NEWLINE;
  }
  return lines.toString("utf8", 0, length);
}

export interface Term {
  readonly term: string;
  readonly negated: boolean;
}

export const termOf = (line: string): Term => ({ term: line.replace(/^\t/, ""), negated: line.startsWith("\t") });

export const spelled = ({ term, negated }: Term): string => (negated ? `not ${term}` : term);

/** Each of a post's terms once. */
export const linesOf = (terms: string): string[] => [...new Set(terms.split("\n").slice(0, -1))];
