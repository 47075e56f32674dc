import { AFFIRMATIVE, CONTRAST, INTENSIFIER, NEGATOR, type Tokens } from "./tokens.ts";

/**
 * Ends each negated context at a "but", or after `reach` words that are neither stop words nor intensifiers.
 * In "no pool but great food", only the pool is then negated.
 */
export function limitNegation({ count, flags, contexts, memory }: Tokens, reach: number): void {
  for (let index = 0, left = 0; index < count; index++) {
    if (flags[index] & NEGATOR) left = reach;
    else if (flags[index] & CONTRAST) left = 0;
    else if (left === 0) contexts[index] = AFFIRMATIVE;
    else if (contexts[index] !== AFFIRMATIVE && !(flags[index] & INTENSIFIER)) left--;
  }
  memory.kernels.keyBigrams(0, count);
}
