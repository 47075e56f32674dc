import { describe, expect, it } from "vitest";
import { SHIPPED_ROWS } from "../../../lexicon-jobs/cloud/protected-rows.ts";
import { loadModel, train, withWords } from "../../../library/index.ts";
import { inventPosts } from "../../support/posts.ts";

const shipped = await loadModel();

describe("the shipped model", () => {
  it.each([
    ["I thought it would be awful, but it wasn't", "positive"],
    ["I expected it to be great, but it wasn't", "negative"],
    ["I used to hate this cafe, now I love it", "positive"],
    ["I used to love this cafe, now I hate it", "negative"],
    ["My friends hate it but I love it", "positive"],
    ["The meeting is not on Tuesday", "neutral"],
    ["Shares tumble as earnings miss estimates", "negative"],
  ])("finds %j %s", (text, label) => {
    expect(shipped.score(text).label).toBe(label);
  });

  it.each([
    ["the room on the second floor was filthy", "filthy"],
    ["we took the bus and had a wonderful afternoon", "wonderful"],
    ["the soup was not good", "not"],
  ])("books most of %j to %j", (text, word) => {
    const byPull = shipped.explain(text).tokens.toSorted((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
    expect(byPull[0].text).toBe(word);
  });

  it("books nothing to a name or an unknown word, and reads them alike", () => {
    const [name, unknown] = ["Fatima", "Qzxqzx"].map((word) => shipped.explain(`I love what ${word} did there`));
    expect([name, unknown].map(({ tokens }) => tokens[3].contribution)).toEqual([0, 0]);
    expect(name.probabilities).toEqual(unknown.probabilities);
  });

  it.each([
    ["I love _ and I hate _", "Apple", "Samsung"],
    ["The _ was great but the _ was terrible", "food", "service"],
  ])("swaps its answers with the names in %j", (frame, ...targets) => {
    for (const [first, second] of [targets, targets.toReversed()]) {
      expect(shipped.score(frame.replace("_", first).replace("_", second), { targets }).targets).toMatchObject([
        { name: first, label: "positive" },
        { name: second, label: "negative" },
      ]);
    }
  });

  it("lets a negator undo a user's own word", async () => {
    const model = await withWords(shipped, [{ term: "rug pull", polarity: "negative" }]);
    const results = model.scoreAll(["total rug pull", "no rug pull here", "it was not a rug pull"]);
    expect(results.map(({ score }) => score < -0.2)).toEqual([true, false, false]);
  });

  it("gives a target the same probabilities under any name", () => {
    const [kind, cruel] = ["Sunshine", "Poison Control"].map(
      (target) => shipped.score(`We asked ${target} and the reply was quick`, { target }).targets[0].probabilities,
    );
    expect(kind).toEqual(cruel);
  });
});

describe("training", async () => {
  const posts = inventPosts(60);
  const jargon = ["the new build", "this release", "my order", "the app", "their update", "that patch"].flatMap(
    (thing) =>
      ["is", "was", "seems", "went"].flatMap((verb) => [
        { text: `${thing} ${verb} frobnic`, label: "negative" },
        { text: `${thing} ${verb} quellish`, label: "positive" },
      ]),
  );
  const adapted = await train(jargon, { from: shipped, folds: 2 });

  it.each([
    [{}, "context"],
    [{ cost: 0.1 }, "fast"],
    [{ without: ["letters"] }, "fast"],
    [{ language: "es" }, "fast"],
  ])("with %j uses the %s recipe", async (options, recipe) => {
    expect((await train(posts, { language: "en", folds: 2, ...options })).info.recipe).toBe(recipe);
  });

  it("learns words that the shipped model lacks", () => {
    const results = adapted.scoreAll(["today's lunch was frobnic", "today's lunch was quellish"]);
    expect(results.map(({ label }) => label)).toEqual(["negative", "positive"]);
  });

  it("forgets little, and keeps a class that the rows lack", () => {
    const same = SHIPPED_ROWS.filter(({ text }) => adapted.score(text).label === shipped.score(text).label);
    expect(same.length / SHIPPED_ROWS.length).toBeGreaterThan(0.93);
    expect(adapted.score("The meeting is in room 4").label).toBe("neutral");
  });

  it("keeps the classifiers of targets and phrases", () => {
    const text = "Delta was wonderful, United was a nightmare";
    expect(adapted.score(text, { target: "United" }).targets[0].label).toBe("negative");
    expect(adapted.score(text, { term: "wonderful" }).label).toBe("positive");
  });

  it("gives the same bytes for the same rows", async () => {
    expect((await train(jargon, { from: shipped, folds: 2 })).id).toBe(adapted.id);
  });

  it("learns from a long text beside short ones", async () => {
    const long = { text: "so good ".repeat(20_000), label: "positive" };
    const model = await train([...jargon.slice(0, 8), long], { language: "en", folds: 2 });
    expect(model.score(long.text).label).toBe("positive");
  });
});
