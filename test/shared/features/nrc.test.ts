import { describe, expect, it } from "vitest";
import { loadTagger } from "../../../library/files/load-syntax.ts";
import { Extractor } from "../../../shared/features/extractor.ts";
import { RECIPES } from "../../../shared/features/recipes.ts";
import { emptyResources, resourcesFor, withClusters, withLexicon } from "../../../shared/features/resources.ts";
import { ScoreStatistics } from "../../../shared/features/score-statistics.ts";
import { termKey } from "../../../shared/features/term-keys.ts";
import { tagFeature } from "../../../shared/features/token-counts.ts";
import { ENGLISH } from "../../../shared/languages/rules/en.ts";
import { TAGS } from "../../../shared/syntax/tagger.ts";
import { combine, hashText } from "../../../shared/tables/hash.ts";
import { hashTerm } from "../../../shared/text/normal-forms.ts";
import { featuresByGroup, lexiconOf } from "../../support/features.ts";

const ngramFeature = (keys) => keys.reduce((hash, key) => combine(hash, key), hashText("ngram"));

// The scores' root mean square is 1, so that the features hold them as they are.
const AUTOMATIC = { grrreat: 1.4, hope: 0.2, miss_NEG: -1, "grrreat show": 1, "grrreat---next one": 1 };
let resources = withLexicon(emptyResources(ENGLISH), lexiconOf("hs", "automatic", AUTOMATIC), { pairs: true });
resources = withLexicon(resources, lexiconOf("mpqa", "manual", { hope: 1, miss: -1 }));
resources = withClusters(resources, new Map(Object.entries({ show: "0101", one: "0101", hope: "11" })));
const extractor = new Extractor(RECIPES.nrc, resourcesFor(RECIPES.nrc, { ...resources, tagger: await loadTagger() }));

const featuresOf = (text) => featuresByGroup(extractor, text);

describe("the example of Table 6 in Kiritchenko et al.", () => {
  const groups = featuresOf("GRRREAT show!!! Hope not to miss the next one :)");
  const keyOf = (word) =>
    word === "*" ? hashText("*") : termKey(hashTerm(word.replace("_NEG", "")), word.endsWith("_NEG") ? 2 : 0);
  /** In occurrences: divided by what one of them gives in the given text. */
  const count = (group, name, single) =>
    groups.get(group).get(hashText(name)) / featuresOf(single).get(group).get(hashText(name));

  it.each(["grrreat", "show", "grrreat show", "miss_NEG", "miss_NEG the", "hope * to", "to miss_NEG * next_NEG"])(
    "has the word n-gram %s",
    (ngram) => {
      expect(groups.get("ngrams/words").has(ngramFeature(ngram.split(" ").map(keyOf)))).toBe(true);
    },
  );

  it("has no n-gram of the negated word as it is", () => {
    expect(groups.get("ngrams/words").has(ngramFeature([keyOf("miss")]))).toBe(false);
  });

  it("has the character n-grams grr, grrr, grrre, rrr, rrre and rrrea", () => {
    const own = groups.get("ngrams/characters");
    const shared = (text) =>
      [...featuresOf(text).get("ngrams/characters").keys()].filter((feature) => own.has(feature));
    // Inside "xgrrreax" those are joined by rre, rrea and rea.
    expect(shared("xgrrreax")).toHaveLength(9);
  });

  it("counts capitals, punctuation, emoticons and elongation", () => {
    expect(count("encodings/all-caps", "all-caps", "WOW")).toBe(1);
    expect(count("encodings/punctuation", "punctuation !", "! a")).toBe(1);
    expect(count("encodings/elongation", "elongation", "sooo")).toBe(1);
    expect(count("negation", "negation", "not")).toBe(1);
    expect(groups.get("encodings/emoticons")).toEqual(featuresOf(":)").get("encodings/emoticons"));
    expect(groups.get("encodings/emoticons").size).toBe(2);
  });

  it("counts tags: two verbs, an emoticon and a punctuation mark", () => {
    const tagCount = (tag) => groups.get("pos").get(tagFeature(TAGS.indexOf(tag)));
    expect(["V", ","].map((tag) => tagCount(tag) / tagCount("E"))).toEqual([2, 1]);
  });

  it("has the count, total, maximum and last of the automatic lexicon's scores", () => {
    const statistics = new ScoreStatistics("hs unigrams", 2, {});
    const read = (features, side, statistic) =>
      features.get("lexicons/automatic/hs/unigrams").get(statistics.featureOf(0, side, statistic));
    const unit = (statistic) => read(featuresOf("grrreat"), "all", statistic) / (statistic === "count" ? 1 : 1.4);
    const values = (side) =>
      ["count", "total", "max", "last"].map((statistic) => read(groups, side, statistic) / unit(statistic));
    expect(values("positive")).toEqual([2, 1.6, 1.4, 0.2].map((value) => expect.closeTo(value)));
    expect(values("negative")).toEqual([1, -1, 1, -1].map((value) => expect.closeTo(value)));
    expect(values("all")).toEqual([3, 0.6, 1.4, -1].map((value) => expect.closeTo(value)));
    for (const part of ["bigrams", "pairs"]) expect(groups.get(`lexicons/automatic/hs/${part}`).size).toBe(8);
  });

  it("sums the manual lexicon's scores by context and by tag, and has each cluster once", () => {
    expect([...groups.get("lexicons/manual/mpqa").values()]).toEqual([1, 1, -1, -1]);
    expect([...groups.get("clusters").values()]).toEqual([1, 1, 1]);
  });
});

it("lets no entry for one user, one link or an odd spelling speak for the normal form", () => {
  const scores = { "@fan": 5, "http://a.io/x": 5, "@fan hi": 5, SOOOOO: 5, sooo: 1 };
  const { lexicons } = withLexicon(emptyResources(ENGLISH), lexiconOf("odd", "automatic", scores));
  expect([...lexicons[0].unigrams].filter(Boolean)).toEqual([1000]);
  expect(lexicons[0].bigrams.cells.some(Boolean)).toBe(false);
});

it.each([
  ["I do not like it and never will", 1],
  ["I do not like it, and never will", 2],
  ["No. Not now or never again! Not ever", 3],
])("counts a negated context from a negator to the end of its clause: %s", (text, contexts) => {
  expect([...featuresOf(text).get("negation").values()]).toEqual([contexts]);
});

it("leaves the Sentiment140 lexicon out of nrc-lite", () => {
  const offered = withLexicon(resources, lexiconOf("sentiment140", "automatic", { good: 1 }));
  const lexiconsOf = (recipe) => resourcesFor(recipe, offered).lexicons.map(({ name }) => name);
  const lite = RECIPES["nrc-lite"];
  expect(lexiconsOf(lite)).toEqual(["hs", "mpqa"]);
  expect(lexiconsOf(RECIPES.nrc)).toContain("sentiment140");
});
