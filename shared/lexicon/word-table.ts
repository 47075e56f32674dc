import { InputError, listed } from "../errors.ts";
import { plainLabel } from "../labels.ts";
import type { OwnWord, Polarity } from "../text/own-words.ts";
import { splitLines } from "./lexicon-file.ts";
import { type Seeds, SIDES } from "./seeds.ts";
import { parseTermRows, TERM_HEADING } from "./term-rows.ts";

const SPELLINGS: readonly (readonly [RegExp, Polarity])[] = [
  [/^pos(itive)?$/i, "positive"],
  [/^neg(ative)?$/i, "negative"],
  [/^(muted?|neu(tral)?)$/i, "muted"],
];
const NAMES_A_SIDE = /(^|[\s,;|"])(pos(itive)?|neg(ative)?)([\s,;|"]|$)/i;
const CLASS_HEADING = /^(polarity|label|sentiment|class|emotion|category)$/i;

function parsePolarities(name: string, text: string, spellings: typeof SPELLINGS): OwnWord[] {
  return parseTermRows(name, splitLines(text), {
    expected: `a term with one of ${spellings.map(([, polarity]) => polarity).join(", ")}`,
    headings: [/\b(polarity|label|sentiment|class)$/i],
    valueOf: (cell) => spellings.find(([pattern]) => pattern.test(cell))?.[1],
  }).map(([term, polarity]) => ({ term, polarity }));
}

export const parseWordTable = (name: string, text: string): OwnWord[] => parsePolarities(name, text, SPELLINGS);

/**
 * Reads lines such as "#furious anger". Without `classes`, a file that says "positive" or "negative" is one of
 * sentiment, so that a misspelling of either is not taken for a third class. Any other file names its own classes.
 */
export function parseSeeds(name: string, text: string, classes?: readonly string[]): Seeds {
  if (classes || !NAMES_A_SIDE.test(text)) return parseClassSeeds(name, text, classes);
  const words = parsePolarities(name, text, SPELLINGS.slice(0, 2));
  const [positive, negative] = SIDES.map((side) =>
    words.filter(({ polarity }) => polarity === side).map(({ term }) => term),
  );
  if (positive.length === 0 || negative.length === 0) {
    throw new InputError(`${name} needs a positive seed and a negative one, on lines such as "#joy positive".`);
  }
  return { positive, negative };
}

function parseClassSeeds(name: string, text: string, classes?: readonly string[]): Seeds {
  const given = classes && new Set(classes.map(plainLabel));
  const isClass = (cell: string): boolean =>
    given?.has(plainLabel(cell)) ?? (/^[^#]/.test(cell) && !CLASS_HEADING.test(cell) && !TERM_HEADING.test(cell));
  const rows = parseTermRows(name, splitLines(text), {
    expected: classes ? `a seed with one of ${listed(classes)}` : 'a seed and its class, such as "#furious anger"',
    headings: [CLASS_HEADING],
    valueOf: (cell) => (isClass(cell) ? cell : undefined),
  });
  const byClass = new Map<string, [label: string, seeds: string[]]>();
  for (const [seed, label] of rows) {
    const group = byClass.get(plainLabel(label)) ?? [label, []];
    group[1].push(seed);
    byClass.set(plainLabel(label), group);
  }
  if (!classes && byClass.size < 2)
    throw new InputError(`${name} needs seeds of two classes or more, on lines such as "#furious anger".`);
  return Object.fromEntries(byClass.values());
}
