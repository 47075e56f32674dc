import { expect, it } from "vitest";
import { budgetToExplain } from "../../functions/api/answer-budget.ts";
import { RESPONSES } from "../../functions/api/responses.ts";
import { LIMITS, loadModel } from "../../library/index.ts";
import { Model } from "../../shared/model/model.ts";
import { apiOf, respond } from "./call.ts";

const model = await loadModel();
const ALL = LIMITS.batchTexts;

async function score(request, scorer = model) {
  const response = await respond(apiOf(scorer), "POST /v1/score", request);
  expect(Buffer.byteLength(JSON.stringify(response))).toBeLessThanOrEqual(LIMITS.responseBytes);
  return { status: response.statusCode, ...JSON.parse(response.body) };
}

it("gives each result its item's id, as it was sent", async () => {
  const texts = [{ id: "1050118621198921728", text: "yay" }, "ugh", { id: 0, text: "so-so" }, { text: "fine" }];
  expect((await score({ texts })).results).toEqual([
    { id: "1050118621198921728", ...model.score("yay") },
    model.score("ugh"),
    { id: 0, ...model.score("so-so") },
    model.score("fine"),
  ]);
});

it.each([
  [null, undefined, "must be a string"],
  [7, undefined, "must be a string"],
  [["good"], undefined, "must be a string"],
  [{ id: "b" }, "b", "must be a string"],
  [{ id: "b", text: 7 }, "b", "must be a string"],
  [{ id: "b", text: "good", term: "good" }, "b", "no other field"],
  [{ id: 2 ** 60, text: "good" }, undefined, "Send a larger one as a string"],
  [{ id: "é".repeat(129), text: "good" }, undefined, "up to 256 bytes"],
  [{ id: "b", text: "a".repeat(LIMITS.textBytes + 1) }, "b", "longer than the limit"],
])("fails a bad item alone (%#)", async (item, id, cause) => {
  for (const explain of [false, true]) {
    const answer = await score({ texts: ["good", item, { id: "c", text: "bad" }], explain });
    expect(answer).toMatchObject({ status: 200, results: [{ label: "positive" }, {}, { id: "c", label: "negative" }] });
    expect(answer.results[1]).toEqual({ id, error: expect.stringContaining(cause) });
    expect(RESPONSES.score.safeParse(answer).error).toBeUndefined();
  }
});

it.each([
  ["slow", false, "is not in the text"],
  ["slow", true, "is not in the text"],
  [{ start: 2, end: 2 }, true, "outside the text"],
])("fails alone a text that lacks the term %j", async (term, explain, cause) => {
  const text = "great food, slow service";
  expect(await score({ texts: [{ id: "a", text: "fine" }, text], term, explain })).toMatchObject({
    status: 200,
    results: [{ id: "a", error: expect.stringContaining(cause) }, model.score(text, { term })],
  });
  expect(await score({ text: "fine", term, explain })).toEqual({ status: 400, error: expect.stringContaining(cause) });
});

it("fails the whole request for what no item is to blame for", async () => {
  const request = { texts: ["good"], term: "good" };
  expect(await score({ ...request, language: "English" })).toEqual({
    status: 400,
    error: expect.stringContaining("English"),
  });
  const wholeTexts = await Model.of({ ...model.data, term: undefined });
  expect(await score(request, wholeTexts)).toEqual({ status: 400, error: expect.stringContaining("score a phrase") });
});

it("has room for the longest ids", async () => {
  const texts = Array(ALL).fill({ id: "\0".repeat(LIMITS.idBytes), text: "good" });
  expect((await score({ texts })).results.at(-1)).toMatchObject({ id: texts[0].id, label: "positive" });
});

it("counts ids, even a bad item's, among the bytes to explain", async () => {
  const texts = Array(ALL).fill({ id: "a".repeat(LIMITS.explainedBytes / ALL - 1), text: "a" });
  expect((await score({ texts, explain: true })).status).toBe(200);
  expect(await score({ texts: texts.with(0, { id: `${texts[0].id}aa` }), explain: true })).toEqual({
    status: 413,
    error: expect.stringContaining("50000 bytes of text and ids, not 50001"),
  });
});

it("has room for the most tokens beside the longest errors", async () => {
  const term = `i${"\x01".repeat(99)}i`;
  const most = budgetToExplain(model, true, [model.outlineOf("a", { term: "a" })]).tokens;
  const texts = [term + " i".repeat(most - 2), ...Array(ALL - 1).fill({ id: "\0".repeat(40), text: "" })];
  const { results } = await score({ texts, term, explain: true, language: "en" });
  expect(results[0].tokens.length).toBeGreaterThan(most - 2);
  expect(results.filter(({ error }) => error)).toHaveLength(ALL - 1);
});
