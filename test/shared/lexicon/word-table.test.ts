import { expect, it } from "vitest";
import { parseSeeds, parseWordTable } from "../../../shared/lexicon/word-table.ts";

it.each([
  "sick\tpositive\nRug Pull\tnegative\n;)\tmuted\n",
  'Our words;;\r\n;;\r\nTerm;Polarity\r\nsick;POS\r\n"Rug Pull";neg;\r\n;);neutral',
  "sick, positive\n\nRug Pull negative\n;),mute",
  "positive sick\nnegative Rug Pull\nmuted ;)",
  "Added by,Sentiment,Phrase\nAl,positive,sick\nBo,negative,Rug Pull\nAl,muted,;)",
])("reads words from %j", (text) => {
  expect(parseWordTable("words", text)).toEqual([
    { term: "sick", polarity: "positive" },
    { term: "Rug Pull", polarity: "negative" },
    { term: ";)", polarity: "muted" },
  ]);
});

it.each([
  "#joy positive\n#fail negative",
  "Positive\t#joy\r\n\r\nNEG\t#fail\r\n",
  "Our seeds, March;\r\n;\r\nHashtag;Polarity\r\n#joy;positive\r\n;\r\n#fail;negative\r\n",
])("reads seeds from %j", (text) => {
  expect(parseSeeds("seeds", text)).toEqual({ positive: ["#joy"], negative: ["#fail"] });
});

it.each([parseSeeds, parseWordTable])("does not take a misspelt first line for a header (%#)", (parse) => {
  expect(() => parse("mine", "#yay postive\n#joy positive\n#fail negative")).toThrow('mine, line 1: "#yay postive"');
});

it.each([
  ["#furious anger\n#yay joy\n#grr Anger", undefined],
  ["hashtag,emotion\n#furious,anger\n#yay,joy\n#grr,anger\n", undefined],
  ["anger\t#furious\njoy\t#yay\nanger\t#grr", undefined],
  ["Our seeds;\nSeed;Class\n#furious;anger\n#yay;joy\n#grr;anger", ["joy", "anger"]],
])("reads seeds of other classes from %j", (text, classes) => {
  expect(parseSeeds("seeds", text, classes)).toEqual({ anger: ["#furious", "#grr"], joy: ["#yay"] });
});

it("names the line of a seed whose class is not listed", () => {
  expect(() => parseSeeds("mine", "#grr anger\n#wow awe", ["anger", "joy"])).toThrow('mine, line 2: "#wow awe"');
});
