import { languageName } from "../languages/codes.ts";
import type { Findings } from "./findings.ts";
import { whole } from "./numbers.ts";

const LISTED_LANGUAGES = 5;

/** As in "in Spanish (es)". The code is what the `language` option takes. */
export const inLanguage = (code: string): string => `in ${languageName(code)} (${code})`;

/** What the unknown posts are, as in "80 in Spanish (es), 3 without text". */
export function describeUnknown({ languages, empty }: Findings): string {
  const others = languages.slice(LISTED_LANGUAGES).reduce((sum, { posts }) => sum + posts, 0);
  const kinds: (readonly [number, string])[] = [
    ...languages.slice(0, LISTED_LANGUAGES).map(({ language, posts }) => [posts, inLanguage(language)] as const),
    [others, "in other languages"],
    [empty, "without text"],
  ];
  return kinds.flatMap(([posts, kind]) => (posts > 0 ? [`${whole(posts)} ${kind}`] : [])).join(", ");
}
