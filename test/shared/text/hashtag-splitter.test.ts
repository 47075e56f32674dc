import { expect, it } from "vitest";
import { loadModel } from "../../../library/index.ts";
import { TextReader } from "../../../shared/text/text-reader.ts";

const { language, vocabulary } = (await loadModel()).data.resources;
const reader = new TextReader(language, vocabulary);

it.each([
  ["#biggestdaythisyear", "# biggest day this year"],
  ["#BestNightEver and more", "# best night ever"],
  ["#xqzt", ""],
  [`#${"good".repeat(20)}`, ""],
])("appends the words of %s", (text, expected) => {
  reader.tokenizer.tokenize(text);
  const tokens = reader.analyse();
  const parts = Array.from({ length: tokens.count - tokens.ownCount }, (_, at) => tokens.form(tokens.ownCount + at));
  expect(parts.join(" ")).toBe(expected);
});
