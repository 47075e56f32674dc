import { expect, it, vi } from "vitest";
import { loadModel, train } from "../../../library/index.ts";
import { TargetScorer } from "../../../shared/model/targets/target-scorer.ts";
import { inventTopics, TOPICS } from "../../support/topics.ts";

const model = await loadModel();
const targets = ["United", "Delta", "Ryanair"];
const labelsOf = (result) => result.targets.map(({ name, label }) => `${name} ${label}`);
const opinionOf = ({ label, score, probabilities }) => ({ label, score, probabilities });
const REVIEW = "I love this wonderful hotel! The food was disgusting and horrible.";

it("gives each target its own label, and swaps them with the names", () => {
  const one = model.score("Delta was wonderful, United was a nightmare", { targets });
  const other = model.score("United was wonderful, Delta was a nightmare", { targets });
  expect(labelsOf(one)).toEqual(["Delta positive", "United negative"]);
  expect(labelsOf(other)).toEqual(["United positive", "Delta negative"]);
  expect(other.targets.map(opinionOf)).toEqual(one.targets.map(opinionOf));
});

it("answers a text's own target first, mentioned or not", () => {
  const text = "Delta was wonderful, UAL was a nightmare";
  const listed = ["Delta", { name: "United", spellings: ["UAL"] }];
  expect(labelsOf(model.score(text, { targets: listed, target: "united" }))).toEqual([
    "United negative",
    "Delta positive",
  ]);
  expect(labelsOf(model.score(text, { targets: ["Delta"], target: "ual" }))).toEqual([
    "ual negative",
    "Delta positive",
  ]);
  expect(model.score(text, { target: "KLM" }).targets).toEqual([{ name: "KLM", ...opinionOf(model.score(text)) }]);
  expect(model.score(text, { target: " " }).targets).toEqual([]);
});

it("adds the same details in score, scoreAll and explain, and changes nothing else", () => {
  const options = { targets: ["hotel", "food"], sentences: true };
  const { targets, sentences, mixed, ...rest } = model.score(REVIEW, options);
  expect(rest).toEqual(model.score(REVIEW));
  expect(model.scoreAll([REVIEW], options)).toEqual([{ ...rest, targets, sentences, mixed }]);
  for (const term of [undefined, "food"]) {
    const plain = model.explain(REVIEW, { term });
    expect(model.explain(REVIEW, { ...options, term })).toEqual({ ...plain, targets, sentences, mixed });
  }
});

it("scores each sentence in the whole text's language, and needs both sides for mixed", () => {
  const text = `${REVIEW} We stayed there for the whole of the week. Muchas gracias por todo, amigos.`;
  const { sentences, mixed } = model.score(text, { sentences: true });
  const alone = ({ start, end }) => opinionOf(model.score(text.slice(start, end), { language: "en" }));
  expect([sentences.length, mixed]).toEqual([4, true]);
  expect(sentences.map(opinionOf)).toEqual(sentences.map(alone));
  expect(model.score("I love it! It is wonderful.", { sentences: true }).mixed).toBe(false);
  expect(model.score("😍", { sentences: true }).sentences).toMatchObject([{ start: 0, end: 2, label: "positive" }]);
});

it("answers unknown for the targets and sentences of an unknown text", () => {
  const text = "Рейс Delta был кошмаром и никто нам не помог. Больше с ними не полечу.";
  const result = model.score(text, { targets, sentences: true });
  expect([...result.targets, ...result.sentences].map(({ label }) => label)).toEqual(Array(3).fill("unknown"));
  expect(model.score("", { target: "a", sentences: true })).toMatchObject({
    targets: [{ label: "unknown" }],
    sentences: [],
    mixed: false,
  });
});

it("gives sentences but no targets with the user's own classes", async () => {
  const own = await train(inventTopics(200), { classes: TOPICS, folds: 2 });
  const result = own.score(REVIEW, { sentences: true });
  expect(Object.keys(result.sentences[1])).toEqual(["start", "end", "label", "probabilities"]);
  expect(result).not.toHaveProperty("mixed");
  expect(() => own.score("a", { targets })).toThrow(/cannot score targets/);
  expect(() => own.scoreAll([], { target: "a" })).toThrow(/cannot score targets/);
});

it("reads a bounded part of a long text for each of its targets", () => {
  const names = Array.from({ length: 1000 }, (_, n) => `brand${n}`);
  const decide = vi.spyOn(TargetScorer.prototype, "decide");
  const result = model.score(names.join(" is good and "), { targets: names, language: "en" });
  expect(result.targets.map(({ name }) => name)).toEqual(names);
  expect(Math.max(...decide.mock.calls.map(([text]) => text.length))).toBeLessThan(700);
  decide.mockRestore();
});

it("answers for a short name that fills a long text, which its masks would take past the limit", () => {
  const { targets } = model.score("I love X. ".repeat(90_000), { target: "X" });
  expect(targets).toMatchObject([{ name: "X", label: "positive" }]);
});
