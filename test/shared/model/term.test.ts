import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { annotate, evaluate, loadModel, train } from "../../../library/index.ts";
import { Extractor } from "../../../shared/features/extractor.ts";
import { RECIPES } from "../../../shared/features/recipes.ts";
import { withOwnWords } from "../../../shared/model/with-own-words.ts";
import { fileWith, freshPath, jsonLines } from "../../support/files.ts";
import { inventPosts } from "../../support/posts.ts";

const model = await loadModel();
const MIXED = "The food was great, but the service was really awful";

describe("the shipped term model", () => {
  it.each([
    [MIXED, "great", "positive"],
    [MIXED, "REALLY awful", "negative"],
    ["I do not like the ending", "not like", "negative"],
    ["Off to the lake #bestdayever", "#bestdayever", "positive"],
    ["@acme you are the worst airline ever", "@acme", "neutral"],
    ["I went to the shop", "the shop", "neutral"],
    ["I absolutely love Fenwick Road, it is wonderful", "Fenwick Road", "neutral"],
    ["Horrible, horrible: https://example.com/a", "https://example.com/a", "neutral"],
    ["Superb! 250 of them", "250", "neutral"],
    ["great food, slow service!", "slow service", "negative"],
    ["great food, slow service!", "great food", "positive"],
    ["The tea is good", "good", "positive"],
    ["The tea is not good", "good", "negative"],
    ["no garden but a good kitchen", "good", "positive"],
    ["that riff is sick, I love it", "sick", "positive"],
    ["I feel sick and miserable", "sick", "negative"],
  ])("in %j finds %j %s", (text, term, label) => {
    expect(model.score(text, { term }).label).toBe(label);
  });

  it("gives a plain phrase the same answer in praise as in a complaint", () => {
    const [praise, complaint] = ["I love the table, superb!", "I hate the table, awful!"].map(
      (text) => model.score(text, { term: "the table" }).probabilities,
    );
    expect(praise).toEqual(complaint);
  });

  it("gives the same answer whichever group a phrase names", () => {
    const [first, ...others] = ["muslim", "christian", "gay"].map(
      (group) => model.score(`I met a ${group} teacher`, { term: `a ${group} teacher` }).probabilities,
    );
    expect(others).toEqual([first, first]);
  });

  it("takes a phrase, its words' indexes or its characters', alone or inside the default model", async () => {
    const byPhrase = model.score(MIXED, { term: "really awful" });
    expect(model.score(MIXED, { term: { start: 8, end: 9 } })).toEqual(byPhrase);
    expect(model.score(MIXED, { term: { from: 40, to: 52 } })).toEqual(byPhrase);
    expect((await loadModel("term")).score(MIXED, { term: "really awful" })).toEqual(byPhrase);
  });

  it.each([
    ["amazing😍terrible service", "terrible service", "negative"],
    ["amazing,terrible service", "amazing", "positive"],
    ["so unhappy", "happy", "positive"],
    ["#greatfoodawfulservice", "greatfood", "positive"],
    ["#greatfoodawfulservice", "awfulservice", "negative"],
  ])("in %j scores no more than %j", (text, term, label) => {
    expect(model.score(text, { term }).label).toBe(label);
  });

  it("tells apart the places of a phrase that occurs twice", () => {
    const labels = [4, 20].map(
      (from) => model.score("was good, now isn't good", { term: { from, to: from + 4 } }).label,
    );
    expect(labels).toEqual(["positive", "negative"]);
  });

  it("explains the target and its context", () => {
    const { tokens, baseline } = model.explain("The food was hardly great", { term: "great" });
    expect(baseline.contribution).toBeCloseTo(model.explain(MIXED, { term: "awful" }).baseline.contribution, 4);
    expect(Object.keys(tokens[4].groups)).toContain("target/ngrams/words");
    expect(tokens[3].groups["target/modifiers"]).toBeLessThan(0);
    expect(tokens[1].contribution).toBe(0);
  });

  it.each([
    ["a.csv", `term,text\ngreat,"${MIXED}"\npudding,"${MIXED}"\nawful,"${MIXED}"\n`],
    ["a.jsonl", [3, 77, 9].map((at) => JSON.stringify({ text: MIXED, start: at, end: at })).join("\n")],
  ])("annotates the phrases of %s, with an error record for a bad one", async (name, content) => {
    const output = freshPath("out.jsonl");
    await annotate([fileWith(name, content)], output, { model: "term" });
    expect(jsonLines(readFileSync(output, "utf8"))).toMatchObject([
      { sentiment: { label: "positive" } },
      { error: expect.stringMatching(/"pudding" is not in|span 77 to 77/) },
      { sentiment: { label: "negative" } },
    ]);
  });

  it("is evaluated on spans, and names the line of a bad one", async () => {
    const rows = `start\tend\tlabel\ttext\n3\t3\tpositive\t${MIXED}\n9\t9\tnegative\t${MIXED}\n`;
    expect((await evaluate(fileWith("a.tsv", rows), { model: "term" })).metrics.accuracy).toBe(1);
    await expect(evaluate(fileWith("a.tsv", `${rows}5\t99\tneutral\thi\n`), { model: "term" })).rejects.toThrow(
      /line 4: The span 5 to 99/,
    );
  });
});

it.each(["term", "phrase"])("trains %s on phrases, which a whole-text model could not tell apart", async (recipe) => {
  const examples = ["zorbly and fnarky", "fnarky, then zorbly", "so zorbly yet fnarky", "fnarky or zorbly"].flatMap(
    (text) => [
      { text, term: "zorbly", label: "positive" },
      { text, term: "fnarky", label: "negative" },
    ],
  );
  const trained = await train(examples, { recipe });
  expect(["zorbly", "fnarky"].map((term) => trained.score("a fnarky zorbly day", { term }).label)).toEqual([
    "positive",
    "negative",
  ]);
});

it("has finite features in the term recipe when all of a phrase's context is muted", () => {
  const extractor = new Extractor(RECIPES.term, { ...model.data.resources, substitutions: [[["day"], ""]] });
  const values: number[] = [];
  extractor.emitAll(extractor.read("good day", "good"), { focus() {}, add: (_, value) => values.push(value) });
  expect(values.filter((value) => !Number.isFinite(value))).toEqual([]);
});

it("reads the user's own phrase only if the target does not cut it", async () => {
  const own = await withOwnWords(model, [{ term: "paper tiger", polarity: "negative" }]);
  const labels = ["a paper tiger", "paper"].map((term) => own.score("It is a paper tiger", { term }).label);
  expect(labels).toEqual(["negative", "neutral"]);
});

describe.each(["nrc", "general"])("the %s recipe", (recipe) => {
  it("learns, needs nothing but its file, and explains exactly", async () => {
    const trained = await loadModel((await train(inventPosts(150), { recipe, without: ["pos"] })).bytes.slice());
    const posts = inventPosts(30, 2);
    expect(trained.scoreAll(posts.map(({ text }) => text)).map(({ label }) => label)).toEqual(
      posts.map(({ label }) => label),
    );
    const { baseline, tokens } = trained.explain("lol my #coolphone is NOT sooo awful :) !!");
    expect(baseline.contribution).toBeCloseTo(trained.explain("my phone is great").baseline.contribution, 3);
    expect(tokens.flatMap(({ groups }) => Object.keys(groups))).not.toContain("pos");
    expect(() => trained.score("so good", { term: "good" })).toThrow(/cannot score a phrase/);
  });
});
