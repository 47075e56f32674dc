import { UNDETERMINED } from "../../shared/languages/codes.ts";
import { Identifier } from "../../shared/languages/identifier.ts";
import { Tokenizer } from "../../shared/text/tokenizer.ts";
import { fitIdentifier, type LanguageProfile } from "./fit.ts";
import { type Post, taggedPosts } from "./posts.ts";
import {
  addWords,
  alphabets,
  englishDictionary,
  type Frequencies,
  isLatin,
  wordfreqLists,
  writtenLists,
} from "./word-frequencies.ts";

/** A language's posts count for up to this share of its frequencies, and for half of that at the next number of words. */
const MOST_FROM_POSTS = 0.6;
const HALF_TRUST = 30_000;
/** The prior of a language that the stream lacks. */
const LEAST_PRIOR = 0.001;

/** Each language's words, from lists and from posts. English comes first. */
export function languageProfiles(wordfreqFolder: string, posts: readonly Post[]): LanguageProfile[] {
  const lists = new Map<string, Frequencies>([["en", new Map()]]);
  for (const [code, words] of [
    ...wordfreqLists(wordfreqFolder),
    englishDictionary(),
    ...writtenLists(),
    ...alphabets(),
  ]) {
    lists.set(code, mix([lists.get(code) ?? new Map(), 1], [words, 1]));
  }
  const stream = taggedPosts("stream-tagged", "training");
  const listed = Array.from(lists, ([code, words]) => {
    const share = stream.filter(({ language }) => language === code).length / stream.length;
    return { code, words, prior: LEAST_PRIOR + share };
  });

  const counts = new Map<string, Frequencies>(listed.map(({ code }) => [code, new Map()]));
  for (const { language, text } of checked(posts, listed)) {
    if (counts.has(language)) addWords(counts.get(language) as Frequencies, text);
  }
  return listed.map((profile) => {
    const seen = counts.get(profile.code) as Frequencies;
    const total = [...seen.values()].reduce((sum, count) => sum + count, 0);
    const each = MOST_FROM_POSTS / (total + HALF_TRUST);
    return { ...profile, words: inOwnScript(profile.code, mix([profile.words, 1 - each * total], [seen, each])) };
  });
}

function mix(...parts: [Frequencies, weight: number][]): Frequencies {
  const mixed: Frequencies = new Map();
  for (const [words, weight] of parts) {
    for (const [word, frequency] of words) mixed.set(word, (mixed.get(word) ?? 0) + weight * frequency);
  }
  return mixed;
}

/**
 * English corpora hold some foreign posts, and foreign ones some English. The lists alone can tell most of those, and
 * the language of an untagged post.
 */
function checked(posts: readonly Post[], listed: readonly LanguageProfile[]): Post[] {
  const [tokenizer, stored] = [new Tokenizer(), fitIdentifier(listed, new Map())];
  const [leaning, plain] = [["en"], []].map((expected) => new Identifier(stored, tokenizer.tokens, expected));
  return posts.flatMap(({ language, text }) => {
    tokenizer.tokenize(text);
    const found = (language === "en" ? leaning : plain).identify();
    if (language === UNDETERMINED) return { language: found, text };
    return (found === "en") === (language === "en") ? { language, text } : [];
  });
}

/** These are often typed in Latin letters too. */
const ROMANISED = ["ar", "hi", "ur"];

/** In a language of another script, words in Latin letters are loans and names, and no sign of that language. */
function inOwnScript(code: string, words: Frequencies): Frequencies {
  const own = [...words].filter(([word]) => !isLatin(word));
  const share = own.reduce((sum, [, frequency]) => sum + frequency, 0) / [...words.values()].reduce((a, b) => a + b);
  return share < 0.5 || ROMANISED.includes(code) ? words : new Map(own);
}
