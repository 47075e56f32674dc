import { expect, it } from "vitest";
import { ENGLISH } from "../../../shared/languages/rules/en.ts";
import { CONTEXT_SUFFIXES } from "../../../shared/lexicon/lexicon.ts";
import { TextReader } from "../../../shared/text/text-reader.ts";
import { vocabularyOf } from "../../../shared/text/vocabulary.ts";

it.each([
  ["not good", "not good_NEGFIRST"],
  ["not very good, but fine", "not very_NEGFIRST good_NEG , but fine"],
  ["not such a good idea. Great!", "not such_NEGFIRST a good_NEG idea_NEG . great !"],
  ["not a problem :) #fine", "not a problem_NEG :) #fine_NEG"],
  ["I don’t like rain", "i don't like_NEGFIRST rain_NEG"],
  ["i didnt enjoy it", "i didnt enjoy_NEGFIRST it"],
  ["no sleep and no coffee", "no sleep_NEGFIRST and no coffee_NEGFIRST"],
  ["never again... lovely", "never again_NEGFIRST ... lovely"],
  ["a knot is notable", "a knot is notable"],
])("marks %s", (text, expected) => {
  const reader = new TextReader(ENGLISH);
  reader.tokenizer.tokenize(text);
  const tokens = reader.analyse();
  const marked = Array.from(
    { length: tokens.count },
    (_, at) => tokens.form(at) + CONTEXT_SUFFIXES[tokens.contexts[at]],
  );
  expect(marked.join(" ")).toBe(expected);
});

it("takes no unknown word for a negator, when the vocabulary lacks some of them", () => {
  const { contexts } = new TextReader(ENGLISH, vocabularyOf(["not", "good"])).read("qzxvw good not good");
  expect([contexts[1], contexts[3]].map(Boolean)).toEqual([false, true]);
});
