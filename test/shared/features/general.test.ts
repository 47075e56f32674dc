// The features of Han and Kavuluru §4.
import { describe, expect, it } from "vitest";
import { loadParser, loadTagger } from "../../../library/files/load-syntax.ts";
import { Extractor } from "../../../shared/features/extractor.ts";
import { TAG_SLOTS } from "../../../shared/features/lexicon-statistics.ts";
import { RECIPES } from "../../../shared/features/recipes.ts";
import { emptyResources, resourcesFor, withLexicon } from "../../../shared/features/resources.ts";
import { ScoreStatistics } from "../../../shared/features/score-statistics.ts";
import { tagFeature } from "../../../shared/features/token-counts.ts";
import { ENGLISH } from "../../../shared/languages/rules/en.ts";
import { TAGS } from "../../../shared/syntax/tagger.ts";
import { combine, hashText } from "../../../shared/tables/hash.ts";
import { hashTerm } from "../../../shared/text/normal-forms.ts";
import { featuresByGroup, lexiconOf, unscaled } from "../../support/features.ts";

// Each lexicon's root mean square is 1, so that the features hold its scores as they are.
const HASHTAG = { great: 1.4, hope: 0.2, miss_NEG: -1, "great show": 1 };
let resources = withLexicon(emptyResources(ENGLISH), lexiconOf("hs", "automatic", HASHTAG));
resources = withLexicon(resources, lexiconOf("liu", "manual", { like: 1 }));
const syntax = { tagger: await loadTagger(), parser: await loadParser() };
const extractor = new Extractor(unscaled(RECIPES.general), resourcesFor(RECIPES.general, { ...resources, ...syntax }));

const featuresOf = (group, text) => featuresByGroup(extractor, text).get(group);
const named = (counts) => new Map(Object.entries(counts).map(([name, count]) => [hashText(name), count]));

describe("n-grams", () => {
  it("are the unigrams and bigrams, each once", () => {
    // good, day, good day, day good
    expect([...featuresOf("ngrams", "good day good day").values()]).toEqual([1, 1, 1, 1]);
  });

  it.each([
    ["a user's name", "hi @ann", "hi @bo"],
    ["a link", "see http://a.io", "see http://b.io/c"],
    ["an emoticon by its polarity", "fine :)", "fine :D"],
    ["a negator", "never again", "not again"],
    ["an acronym", "lol", "laughing out loud"],
    ["an elongated word", "cooooool", "coool"],
  ])("replace %s", (_what, one, other) => {
    expect(featuresOf("ngrams", one)).toEqual(featuresOf("ngrams", other));
  });

  it("keep the two polarities of emoticons apart", () => {
    expect(featuresOf("ngrams", ":)")).not.toEqual(featuresOf("ngrams", ":("));
  });
});

it("counts capitals, hashtags, elongated words and runs of punctuation", () => {
  expect(featuresOf("twitter", "WOW THAT was sooo good!!! yes! why?? what?! #fun")).toEqual(
    named({ "all-caps": 2, elongation: 1, hashtag: 1, "punctuation !": 2, "punctuation ?": 1, "punctuation ?!": 1 }),
  );
});

it("counts each tag", () => {
  const features = featuresOf("pos", "I like watching movies");
  expect(["O", "V", "N"].map((tag) => features.get(tagFeature(TAGS.indexOf(tag))))).toEqual([1, 2, 1]);
});

describe("the paper's two uses of 'like'", () => {
  it.each([
    ["I like watching movies", "V"],
    ["It smells like popcorn", "P"],
  ])("join the sentiment word of '%s', and no other, with its tag", (text, tag) => {
    const feature = combine(hashText("word with tag") + TAGS.indexOf(tag), hashTerm("like"));
    expect(featuresOf("word-tags", text)).toEqual(new Map([[feature, 1]]));
  });

  it("join it with each relation that it governs or depends by", () => {
    const text = "I really like popcorn";
    const [subject, adverb, own, object] = Array.from(extractor.read(text).relations);
    const role = (name, relation) => [combine(hashText(name) + relation, hashTerm("like")), 1];
    expect(featuresOf("word-dependencies", text)).toEqual(
      new Map([role("dependent", own), ...[subject, adverb, object].map((relation) => role("governor", relation))]),
    );
  });
});

describe("lexicon features", () => {
  const text = "great show! I hope not to miss it";
  function read(part, family, category, side, statistics) {
    const features = featuresOf(`lexicons/automatic/hs/${part}`, text);
    const layout = new ScoreStatistics(`hs ${family}`, TAG_SLOTS, {});
    return statistics.map((statistic) => features.get(layout.featureOf(category, side, statistic)));
  }
  const near = (values) => values.map((value) => expect.closeTo(value));

  // "miss" is negated, so it has its score from the lexicon of negated contexts.
  it.each([
    ["unigrams", "positive", [1.6, 1.4, 0.2], 2],
    ["unigrams", "negative", [-1, 1, -1], 1],
    ["unigrams", "all", [0.6, 1.4, -1], 3],
    ["bigrams", "positive", [1, 1, 1], 1],
  ])("have the total, maximum, last and count of %s, %s", (family, side, scores, count) => {
    expect(read("lexicon-scores", family, 0, side, ["total", "max", "last"])).toEqual(near(scores));
    expect(read("lexicon-counts", family, 0, side, ["count"])).toEqual([count]);
  });

  it.each([
    ["A", 1.4, 1],
    ["V", -0.8, 2],
  ])("have the total and count for the tag %s", (tag, total, count) => {
    expect(read("tag-scores", "by tag", TAGS.indexOf(tag), "all", ["total"])).toEqual(near([total]));
    expect(read("tag-counts", "by tag", TAGS.indexOf(tag), "all", ["count"])).toEqual([count]);
  });

  it("count negation words, where `nrc` counts contexts, and emoticons, and note a last emoticon", () => {
    const expected = named({ negation: 2, "emoticon positive": 2, "emoticon negative": 1 });
    expected.set(hashText("emoticon negative") ^ hashText("last"), 1);
    expect(featuresOf("lexicon-counts", ":) :D not now and never again :(")).toEqual(expected);
  });
});
