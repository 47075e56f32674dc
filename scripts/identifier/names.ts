import type { Post } from "./posts.ts";
import { addWords, type Frequencies } from "./word-frequencies.ts";

/** For each word, how surely it is a name: the share of its uses that have a capital, in posts that use few. */
export function nameShares(posts: readonly Post[]): Map<string, number> {
  const [all, capitalised]: Frequencies[] = [new Map(), new Map()];
  for (const { language, text } of posts) {
    // Any word has a capital at the start of a sentence, and in German every noun has.
    const words = language === "de" ? [] : (text.match(/(?<=[\p{L},] )\p{L}+/gu) ?? []);
    const capitals = words.filter((word) => /^\p{Lu}/u.test(word));
    if (2 * capitals.length > words.length) continue;
    addWords(all, words.join(" "));
    addWords(capitalised, capitals.join(" "));
  }
  const shares = Array.from(capitalised, ([word, count]) => [word, count / ((all.get(word) ?? count) + 0.5)] as const);
  return new Map(shares);
}
