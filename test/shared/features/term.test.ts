// The features of Kiritchenko et al. §5.2.2.
import { describe, expect, it } from "vitest";
import { Extractor } from "../../../shared/features/extractor.ts";
import { featureFamily } from "../../../shared/features/feature-names.ts";
import { RECIPES } from "../../../shared/features/recipes.ts";
import { emptyResources, resourcesFor, withLexicon } from "../../../shared/features/resources.ts";
import { termKey } from "../../../shared/features/term-keys.ts";
import { ENGLISH } from "../../../shared/languages/rules/en.ts";
import { combine, hashText } from "../../../shared/tables/hash.ts";
import { AFFIRMATIVE, NEGATED } from "../../../shared/text/tokens.ts";
import { featuresByGroup, lexiconOf, unscaled } from "../../support/features.ts";

// Each lexicon's root mean square is 1, so that the features hold its scores as they are.
let resources = withLexicon(emptyResources(ENGLISH), lexiconOf("liu", "manual", { good: 1, happy: 1, awful: -1 }));
resources = withLexicon(resources, lexiconOf("hs", "automatic", { good: 1.4, good_NEG: -0.2, awful: -1 }));
const extractor = new Extractor(unscaled(RECIPES.term), resourcesFor(RECIPES.term, resources));

/** One group's features, for a text with its target in brackets. */
function featuresOf(group, marked) {
  const target = { from: marked.indexOf("["), to: marked.indexOf("]") - 1 };
  return featuresByGroup(extractor, marked.replace(/[[\]]/g, ""), target).get(group);
}
const valuesOf = (group, marked) => [...featuresOf(group, marked).values()];
const on = (side, feature) => combine(hashText(side), feature);
const present = (side, features) => new Map(features.map((feature) => [on(side, feature), 1]));

/** "happi day" is a bigram of stems, and "leading: happi" a leading unigram. */
function ngram(written) {
  const [stems, place] = written.split(": ").reverse();
  const keys = stems.split(" ").map((stem) => {
    const context = stem.endsWith("_NEG") ? NEGATED : AFFIRMATIVE;
    return combine(hashText("stem"), termKey(hashText(stem.replace("_NEG", "")), context));
  });
  return [...(place ? [hashText(place)] : []), ...keys].reduce((hash, key) => combine(hash, key));
}

describe("word n-grams", () => {
  it("are the stems' unigrams and bigrams, the whole term, and its leading and ending ones", () => {
    const expected = [
      ...["happi", "dog", "run", "happi dog", "dog run", "whole: happi dog run"],
      ...["leading: happi", "leading: happi dog", "ending: run", "ending: dog run"],
    ];
    expect(featuresOf("target/ngrams/words", "see [happy dogs running] by")).toEqual(
      present("target", expected.map(ngram)),
    );
  });

  it("mark a word that a negator outside the term acts on", () => {
    expect(featuresOf("target/ngrams/words", "not [good]").has(on("target", ngram("good_NEG")))).toBe(true);
  });

  it("take four words on each side as the context, and form no bigram across the term", () => {
    const features = featuresOf("context/ngrams/words", "ant bat cat dog elk [good] fox gnu hen pig rat");
    const has = (written) => features.has(on("context", ngram(written)));
    expect(["ant", "bat", "pig", "rat"].filter(has)).toEqual(["bat", "pig"]);
    expect(["dog elk", "elk fox", "fox gnu"].filter(has)).toEqual(["dog elk", "fox gnu"]);
  });

  it("have no leading or ending bigram across the term", () => {
    const expected = ["cat", "dog", "whole: cat dog", "leading: cat", "ending: dog"];
    expect(featuresOf("context/ngrams/words", "cat [good] dog")).toEqual(present("context", expected.map(ngram)));
  });
});

it.each([
  ["great", ["gr", "gre"], ["at", "eat"]],
  ["ok", ["ok"], ["ok"]],
  ["худо", ["ху", "худ"], ["до", "удо"]],
  ["😍", [], []],
])("%s has its prefixes and suffixes of two and three characters", (word, prefixes, suffixes) => {
  const named = (kind, affixes) => affixes.map((affix) => combine(hashText(kind), hashText(affix)));
  expect(featuresOf("target/ngrams/characters", `so [${word}]`)).toEqual(
    present("target", [...named("prefix", prefixes), ...named("suffix", suffixes)]),
  );
});

const [TITLE_CASE, UPPER_CASE, WORD_COUNT, MEAN_LENGTH, LONG_WORD] = featureFamily("term shape", 5);

it.each([
  ["Good Day", [TITLE_CASE]],
  ["GOOD DAY", [UPPER_CASE]],
  ["Good day", []],
])("tells the letter case of %s", (term, expected) => {
  expect(featuresOf("target/encodings/case", `a [${term}]`)).toEqual(present("target", expected));
});

// The count and the mean are stored as logarithms, and a long word has eight characters.
it.each([
  ["good day", 2, 3.5, undefined],
  ["terrible", 1, 8, 1],
  ["ужасно", 1, 6, undefined],
])("measures %s in words and characters", (term, words, meanLength, isLong) => {
  const features = featuresOf("target/lengths", `a [${term}]`);
  expect(Math.expm1(features.get(on("target", WORD_COUNT)))).toBeCloseTo(words);
  expect(Math.exp(features.get(on("target", MEAN_LENGTH)))).toBeCloseTo(meanLength);
  expect(features.get(on("target", LONG_WORD))).toBe(isLong);
});

it("tells a term of one, two, three or more stop words, and of nothing else", () => {
  const keysOf = (term) => [...featuresOf("target/stopwords", `[${term}] cat`).keys()].join();
  expect(new Set(["the", "of the", "of the a", "of the a in"].map(keysOf)).size).toBe(4);
  expect(keysOf("of the a in to")).toBe(keysOf("of the a in"));
  expect(keysOf("the dog")).toBe("");
});

it.each([
  ["it is [good]", [], []],
  ["it is [not good and never was]", [1], []],
  ["it is [not good, and never was]", [2], []],
  ["no it is [not good] and never was", [1], [1]],
  ["it is [not good] and never was", [1], [1]],
  ["no it is [good,] and never was", [], [2]],
])("counts the negated contexts on each side of: %s", (marked, target, context) => {
  expect([valuesOf("target/negation", marked), valuesOf("context/negation", marked)]).toEqual([target, context]);
});

it.each([
  ["manual/liu", "[good happy awful day]", [2, -1, 1]],
  ["manual/liu", "[not good at all]", [0, -1, -1]],
  ["automatic/hs", "[good happy awful day]", [1.4, -1, 0.4]],
  ["automatic/hs", "[not good at all]", [0, -0.2, -0.2]],
])("sums the positive, the negative and all scores of %s in %s", (path, marked, sums) => {
  const features = featuresOf(`target/lexicons/${path}`, marked);
  const family = [...featureFamily(`${path.split("/")[1]} span scores`, 3)];
  // Undertone divides by the square root of the number of words, here 4.
  const values = family.map((feature) => 2 * (features.get(on("target", feature)) ?? 0));
  expect(values).toEqual(sums.map((sum) => expect.closeTo(sum)));
});

it("tells punctuation sequences apart, and has each once", () => {
  const keysOf = (marks) => [...featuresOf("target/encodings/emphasis", `[good${marks}]`).keys()];
  expect(new Set(["!", "!!", "!!!", "?", "???", "?!"].flatMap(keysOf)).size).toBe(6);
  expect(valuesOf("target/encodings/emphasis", "[good!!! day!!!]")).toEqual([1]);
});

it("counts emoticons by polarity, and notes elongation, a user's name and a link", () => {
  expect(valuesOf("target/encodings/emoticons", "[:) good :D :(]")).toEqual([2, 1]);
  expect(featuresOf("target/encodings/emphasis", "[sooo goood]")).toEqual(present("target", [hashText("elongation")]));
  const marked = "@ann @bo [see http://a.io]";
  expect(featuresOf("target/others", marked)).toEqual(present("target", [hashText("link")]));
  expect(featuresOf("context/others", marked)).toEqual(present("context", [hashText("mention")]));
});

it("tells whether the term is at the beginning, at the end or elsewhere", () => {
  const places = featureFamily("position", 3);
  expect(["[a] b c", "a b [c]", "a [b] c"].map((marked) => featuresOf("target/position", marked))).toEqual(
    [...places].map((place) => present("target", [place])),
  );
});

it("splits a hashtag into its words", () => {
  const features = featuresOf("target/ngrams/words", "so [#happygood]");
  expect(["happi", "good"].map((stem) => features.get(on("target", ngram(stem))))).toEqual([1, 1]);
});
