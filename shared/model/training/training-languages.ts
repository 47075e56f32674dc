import type { Example } from "../../labels.ts";
import { checkLanguage, UNDETERMINED } from "../../languages/codes.ts";
import { Identifier, type StoredIdentifier } from "../../languages/identifier.ts";
import { Tokenizer } from "../../text/tokenizer.ts";

/** A model reads a language that has this share of its rows. */
const LEAST_SHARE = 0.2;
/** Rows in a language that the identifier lacks scatter over others, and leave the common ones short of this share. */
const LEAST_COVERED = 0.8;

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
  const tokenizer = new Tokenizer();
  const identifier = new Identifier(stored, tokenizer.tokens, inherited ?? []);
  const rows = new Map<string, number>();
  for (const { text } of examples) {
    tokenizer.tokenize(text);
    const language = identifier.identify();
    if (language !== UNDETERMINED) rows.set(language, (rows.get(language) ?? 0) + 1);
  }
  const total = (counts: Iterable<readonly [string, number]>): number =>
    [...counts].reduce((sum, [, count]) => sum + count, 0);
  const all = total(rows);
  const common = [...rows].filter(([, count]) => count >= LEAST_SHARE * all).sort((a, b) => b[1] - a[1]);
  if (!inherited && total(common) < LEAST_COVERED * all) return [];
  return [...new Set([...(inherited ?? []), ...common.map(([language]) => language)])];
}
