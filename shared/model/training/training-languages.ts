import type { Example } from "../../labels.ts";
import { checkLanguage, UNDETERMINED } from "../../languages/codes.ts";
import { Identifier, type StoredIdentifier } from "../../languages/identifier.ts";
import { Tokenizer } from "../../text/tokenizer.ts";
import type { Model } from "../model.ts";

/** A model reads a language that has this share of its rows. */
const LEAST_SHARE = 0.2;
/** Rows in a language that the identifier lacks scatter over others, and leave the common ones short of this share. */
const LEAST_COVERED = 0.8;
/** With this many rows, a language has its model adapted whatever its share. */
const ENOUGH_ROWS = 100;

/**
 * The languages that a model of these examples reads: the named one, or else the common ones, and those of a model that it starts from.
 * None, so that it scores every text, if they cannot be told.
 */
export function trainingLanguages(
  examples: readonly Example[],
  named?: string,
  stored?: StoredIdentifier,
  inherited?: readonly string[],
): readonly string[] {
  if (named !== undefined) return [checkLanguage(named)];
  if (!stored || inherited?.some((language) => !stored.codes.includes(language)) || inherited?.length === 0)
    return inherited ?? [];
  const counts = countsOf(languagesOf(examples, stored, inherited ?? []));
  const common = counts.filter(([, count]) => count >= LEAST_SHARE * totalOf(counts));
  if (!inherited && totalOf(common) < LEAST_COVERED * totalOf(counts)) return [];
  return [...new Set([...(inherited ?? []), ...common.map(([language]) => language)])];
}

/**
 * Shares out the rows between a model and those that it hands other languages to. The rows of one that has too few, or only one label, go to the
 * one that has most, since many of them are in its language after all.
 */
export function rowsByModel(
  examples: readonly Example[],
  { data: { identifier, languages }, languageModels: { codes } }: Model,
  named?: string,
): { own?: readonly Example[]; others: Map<string, readonly Example[]> } {
  const OWN = "";
  const modelOf = (language: string): string => (codes.includes(language) ? language : OWN);
  let models = examples.map(() => (named === undefined ? OWN : modelOf(checkLanguage(named))));
  if (named === undefined && identifier && codes.length > 0) {
    const found = languagesOf(examples, identifier, languages).map((code) =>
      code === UNDETERMINED ? code : modelOf(code),
    );
    const counts = countsOf(found);
    const [[most] = [OWN]] = counts;
    const least = Math.min(ENOUGH_ROWS, LEAST_SHARE * totalOf(counts));
    const labelsOf = (model: string): number =>
      new Set(examples.filter((_, row) => found[row] === model).map(({ label }) => label)).size;
    const enough = new Set(
      counts.filter(([model, count]) => count >= least && labelsOf(model) > 1).map(([model]) => model),
    );
    models = found.map((model) => (enough.has(model) ? model : most));
  }
  const rowsOf = (model: string): Example[] => examples.filter((_, row) => models[row] === model);
  const others = new Map(codes.filter((code) => models.includes(code)).map((code) => [code, rowsOf(code)]));
  return { own: others.size === 0 || models.includes(OWN) ? rowsOf(OWN) : undefined, others };
}

function languagesOf(examples: readonly Example[], stored: StoredIdentifier, expected: readonly string[]): string[] {
  const tokenizer = new Tokenizer();
  const identifier = new Identifier(stored, tokenizer.tokens, expected);
  return examples.map(({ text }) => {
    tokenizer.tokenize(text);
    return identifier.identify();
  });
}

type Counts = readonly (readonly [language: string, rows: number])[];

/** Commonest first, without the rows that have no language. */
function countsOf(languages: readonly string[]): Counts {
  const counts = new Map<string, number>();
  for (const language of languages)
    if (language !== UNDETERMINED) counts.set(language, (counts.get(language) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

const totalOf = (counts: Counts): number => counts.reduce((sum, [, count]) => sum + count, 0);
