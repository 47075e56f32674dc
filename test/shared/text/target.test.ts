import { describe, expect, it } from "vitest";
import type { Target } from "../../../shared/labels.ts";
import { locateTarget } from "../../../shared/text/target.ts";
import { Tokenizer } from "../../../shared/text/tokenizer.ts";

const tokenizer = new Tokenizer();
const { tokens } = tokenizer;

/** The text's normal forms, with the target's in brackets. */
function located(text: string, target: Target): string {
  const [first, last] = locateTarget(text, tokenizer.tokenize(text), target);
  const forms = Array.from({ length: tokens.ownCount }, (_, index) => tokens.form(index));
  return forms.map((form, index) => `${index === first ? "[" : ""}${form}${index === last ? "]" : ""}`).join(" ");
}

describe("locateTarget", () => {
  it.each<[string, Target, string]>([
    ["amazing😍terrible service", { from: 9, to: 25 }, "amazing 😍 [terrible service]"],
    ["amazing,terrible service", { from: 0, to: 7 }, "[amazing] , terrible service"],
    ["amazing,terrible service", { start: 0, end: 0 }, "[amazing , terrible] service"],
    ["a good day", { from: 1, to: 7 }, "a [good] day"],
    ["good or good", { from: 8, to: 12 }, "good or [good]"],
    ["é unhappyish day", { from: 4, to: 9 }, "é un [happy] ish day"],
    ["so unhappy now", "happy no", "so un [happy no] w"],
    ["#goodfoodbadwine ok", "food", "#good [#food] #badwine ok"],
    ["nice 😍 ice", "ice", "nice 😍 [ice]"],
    ["no no way no no way no no no", "no no way no no no", "no no way [no no way no no no]"],
    ["Ha ha HA ho", "ha ha ho", "ha [ha ha ho]"],
    ["Good, not good", "good", "good , not [good]"],
    ["It isn’t GOOD", "isn't good", "it [isn't good]"],
    ["@ann and @Acme", "@acme", "@user and [@user]"],
    ["http://a.com or http://b.com", "http://b.com", "http://url or [http://url]"],
  ])("in %j finds %j", (text, target, expected) => {
    expect(located(text, target)).toBe(expected);
  });

  it.each<[Target, RegExp]>([
    ["pudding", /The phrase "pudding" is not in the text/],
    ["@bob", /is not in the text/],
    [" ", /is not in the text/],
    [{ start: 2, end: 3 }, /The span 2 to 3 is outside the text, which has 3 words/],
    [{ start: 2, end: 1 }, /The span 2 to 1/],
    [{ start: -1, end: 2 }, /The span -1 to 2/],
    [{ from: 5, to: 13 }, /from 5 to 13 is empty or outside the text, whose length is 12/],
    [{ from: 3, to: 3 }, /from 3 to 3 is empty/],
    [{ from: -1, to: 3 }, /from -1 to 3/],
    [{ from: 0.5, to: 3 }, /from 0.5 to 3/],
    [{ from: 4, to: 5 }, /only invisible characters/],
    [{ from: 5, to: 11 }, /cuts the character at 10 in half/],
  ])("refuses %j", (target, message) => {
    expect(() => located("@ann good 😍", target)).toThrow(message);
  });
});
