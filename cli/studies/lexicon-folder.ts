import { smoothingOf } from "../../lexicon-jobs/lexicon/manifest.ts";
import { readLanguageChoice, requireLexiconFolder } from "../../lexicon-jobs/lexicon/read-folder.ts";
import { files } from "../../lexicon-jobs/local/file-store.ts";
import { choiceFor, type LanguageChoice, languageOf } from "../../shared/languages/language-choice.ts";
import { CONTEXT_SUFFIXES, type LexiconEntry, trustedScore } from "../../shared/lexicon/lexicon.ts";
import { type LexiconTable, pmiScore } from "../../shared/lexicon/pmi.ts";
import { TermReader } from "../../shared/text/term-reader.ts";
import { NEGATED, NEGATED_FIRST } from "../../shared/text/tokens.ts";

export interface CountedScore {
  readonly score: number;
  readonly positive: number;
  readonly negative: number;
}

/** A term's entries. One that the lexicon lacks is left out. */
export interface TermEntries {
  readonly term: string;
  readonly base?: CountedScore;
  readonly affirmative?: CountedScore;
  /** NegLex: every negated context together, as in Table 3 of Kiritchenko et al. */
  readonly negated?: CountedScore;
  /** Positional NegLex: right after a negator, and further on. */
  readonly negatedFirst?: CountedScore;
  readonly negatedLater?: CountedScore;
}

const byTerm = (...tables: (readonly LexiconEntry[] | undefined)[]): Map<string, CountedScore> =>
  new Map(tables.flatMap((table = []) => table.map(({ term, ...counted }) => [term, counted as CountedScore])));

/** What the user gave, and for the rest what the lexicons at these paths record. */
export async function choiceWithLexicons(paths: readonly string[], given: LanguageChoice): Promise<LanguageChoice> {
  return choiceFor(await Promise.all(paths.map(async (path) => (await readLanguageChoice(files, path)) ?? {})), given);
}

/** Looks words and bigrams up in a folder that `buildLexicon` wrote. */
export async function lookUpTerms(folder: string, texts: readonly string[], language?: string): Promise<TermEntries[]> {
  const reader = new TermReader(await languageOf(await choiceWithLexicons([folder], { language })));
  const terms = texts.map((text) => reader.forms(text).join(" "));
  const wanted = new Set(terms);
  const sizes = terms.some((term) => term.includes(" ")) ? (["unigrams", "bigrams"] as const) : (["unigrams"] as const);
  const unmarked = (term: string): string => term.replace(/_NEG(FIRST)?/g, "");
  const tables = sizes.flatMap((size): LexiconTable[] => [`base-${size}`, `context-${size}`]);
  const { manifest, entries } = await requireLexiconFolder(files, folder, tables, (term) => wanted.has(unmarked(term)));
  const base = byTerm(entries["base-unigrams"], entries["base-bigrams"]);
  const context = byTerm(entries["context-unigrams"], entries["context-bigrams"]);
  const negationsByTerm = new Map(terms.map((term): [string, CountedScore[]] => [term, []]));
  for (const [marked, entry] of context)
    if (marked !== unmarked(marked)) negationsByTerm.get(unmarked(marked))?.push(entry);
  return terms.map((term) => {
    const negations = negationsByTerm.get(term) ?? [];
    const positive = negations.reduce((sum, entry) => sum + entry.positive, 0);
    const negative = negations.reduce((sum, entry) => sum + entry.negative, 0);
    const score = Number(pmiScore(positive, negative, manifest.tally, smoothingOf(manifest)).toFixed(3));
    const positional = (place: number): CountedScore | undefined =>
      term.includes(" ") ? undefined : context.get(term + CONTEXT_SUFFIXES[place]);
    return {
      term,
      base: base.get(term),
      affirmative: context.get(term),
      negated: negations.length > 0 ? { score, positive, negative } : undefined,
      negatedFirst: positional(NEGATED_FIRST),
      negatedLater: positional(NEGATED),
    };
  });
}

/** The `count` most positive words and the `negatives` most negative. A rare word's score is discounted for this. */
export async function strongestTerms(folder: string, count: number, negatives = count): Promise<string[]> {
  const { entries } = await requireLexiconFolder(files, folder, ["base-unigrams"]);
  const ranked = (entries["base-unigrams"] ?? [])
    .map((entry) => ({ term: entry.term, rank: trustedScore(entry) }))
    .sort((a, b) => b.rank - a.rank)
    .map(({ term }) => term);
  return ranked.filter((_, index) => index < count || index >= ranked.length - negatives);
}
