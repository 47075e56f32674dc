import { expect, test } from "vitest";
import { loadTagger } from "../../../library/files/load-syntax.ts";
import { loadModel } from "../../../library/load-model.ts";
import { setWords } from "../../../shared/syntax/given-tokens.ts";
import { TAGS, Tagger } from "../../../shared/syntax/tagger.ts";
import { TextReader } from "../../../shared/text/text-reader.ts";
import { Tokenizer } from "../../../shared/text/tokenizer.ts";
import { EMOTICON, WORD } from "../../../shared/text/tokens.ts";

const tagger = new Tagger(await loadTagger());
const tokenizer = new Tokenizer();
const { tokens } = tokenizer;
const tagsOf = (read) => Array.from(tagger.tag(read).subarray(0, read.ownCount), (tag) => TAGS[tag]).join(" ");

test.each([
  ["RT @ana : I'm so happy with my new phone :) http://t.co/x", "~ @ ~ L R A P D A N E U"],
  ["lol they don't like London and their 3 airports !", "! O V V ^ & D $ N ,"],
  ["we watch the game 😍", "O V D N E"],
  ["my watch is broken", "D N V A"],
  ["she was glorping the zibbles", "O V V D N"],
  ["", ""],
])("tags %j", (text, tags) => {
  expect(tagsOf(tokenizer.tokenize(text))).toBe(tags);
});

test("the tags depend neither on a vocabulary nor on the text before", async () => {
  const text = "Not a good day for a walk #worstweekendever";
  const expected = tagsOf(tokenizer.tokenize(text));
  expect(tagsOf(tokenizer.tokenize("the dog . ".repeat(500)))).toBe(Array(500).fill("D N ,").join(" "));
  const { language, vocabulary } = (await loadModel()).data.resources;
  const reader = new TextReader(language, vocabulary);
  reader.tokenizer.tokenize(text);
  expect(tagsOf(reader.analyse())).toBe(expected);
});

test("given words are tokens as the tokenizer's are, but are never split", () => {
  const hashes = [...tokenizer.tokenize("SOOOO :)").hashes.subarray(0, 2)];
  setWords(tokens, ["SOOOO", ":)", "E-mail"]);
  expect([...tokens.hashes.subarray(0, 2)]).toEqual(hashes);
  expect([tokens.count, tokens.form(2), ...tokens.kinds.subarray(0, 3)]).toEqual([3, "e-mail", WORD, EMOTICON, WORD]);
});
