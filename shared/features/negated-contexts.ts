import { ENDS_CLAUSE } from "../text/tokens.ts";
import type { ParsedTokens } from "./parsed-tokens.ts";
import { negator, type TokenFeature } from "./token-counts.ts";

/**
 * A negated context runs from a negator to the end of its clause (Kiritchenko et al. §4.3), so only a clause's first
 * negator counts. With `areTogether`, each part of the text has its own count.
 */
export function negatedContexts(
  areTogether: (tokens: ParsedTokens, one: number, other: number) => boolean = () => true,
): TokenFeature {
  return (tokens, index) => {
    const feature = negator(tokens, index);
    if (feature === 0) return 0;
    for (let before = index - 1; before >= 0 && !(tokens.flags[before] & ENDS_CLAUSE); before--) {
      if (negator(tokens, before) !== 0 && areTogether(tokens, before, index)) return 0;
    }
    return feature;
  };
}
