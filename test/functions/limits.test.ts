import { describe, expect, it, vi } from "vitest";
import { budgetToExplain, textsToScore } from "../../functions/api/answer-budget.ts";
import { LIMITS, loadModel, train } from "../../library/index.ts";
import { fileWith } from "../support/files.ts";
import { CLEAR } from "../support/foreign-posts.ts";
import { inventPosts } from "../support/posts.ts";
import { apiOf, respond } from "./call.ts";

const budgetOf = (model, hasTerm) =>
  budgetToExplain(model, hasTerm, [model.outlineOf("a", hasTerm ? { term: "a" } : {})]);
const shipped = await loadModel();
const quick = { cost: 0.1, folds: 2 };
const general = await train(inventPosts(60), { ...quick, recipe: "general" });
const lexicons = Array.from({ length: 20 }, (_, at) =>
  fileWith(`the team's "own" list, number ${at}.tsv`, "zorbly\t2\nfnarky\t-2\ni\t1\n"),
);
const manyLexicons = await train(inventPosts(60), { ...quick, lexicons });
// No byte that a class may have grows more in JSON than a quote.
const classes = Array.from({ length: 64 }, (_, at) => String(at).padEnd(64, '"'));
const manyClasses = await train(
  inventPosts(192).map(({ text }, at) => ({ text, label: classes[at % 64] })),
  { ...quick, classes },
);

// A text that is taken for a foreign one has no groups in its explanation.
const score = (model, request) => respond(apiOf(model), "POST /v1/score", { language: "en", ...request });

async function refusalOf(model, request) {
  const spies = ["score", "scoreAll", "explain"].map((method) => vi.spyOn(model, method));
  const { statusCode, body } = await score(model, request);
  const calls = spies.flatMap(({ mock }) => mock.calls).length;
  vi.restoreAllMocks();
  expect([statusCode, calls]).toEqual([413, 0]);
  return JSON.parse(body).error;
}

const ALL = LIMITS.batchTexts;

describe.each([
  ["the shipped model", shipped, undefined],
  ["a term", shipped, { start: 0, end: 0 }],
  ["the general recipe", general, undefined],
  ["twenty lexicons", manyLexicons, undefined],
  ["the most classes, with the longest names", manyClasses, undefined],
])("explaining with %s", (_, model, term) => {
  const { tokens: most, texts: mostTexts } = budgetOf(model, term !== undefined);
  /** That many tokens, dealt out to the texts. */
  const textsOf = (tokens, count, words) =>
    Array.from({ length: count }, (_, text) =>
      Array.from({ length: Math.ceil((tokens - text) / count) }, (_, at) => words[at % words.length]).join(" "),
    );

  it.each([
    ["one-byte tokens in one text", 1, ["i"]],
    ["words of every lexicon in the most texts", mostTexts, ["ok", "no", "sad", "win"]],
    ["what JSON escapes in the most texts", mostTexts, ['"', "\\"]],
  ])("answers at its limit, within Lambda's: %s", async (_, count, words) => {
    const response = await score(model, { texts: textsOf(most, count, words), term, explain: true });
    expect(response.statusCode).toBe(200);
    expect(JSON.parse(response.body).results.flatMap(({ tokens }) => tokens)).toHaveLength(most);
    expect(Buffer.byteLength(JSON.stringify(response))).toBeLessThanOrEqual(LIMITS.responseBytes);
  });

  it("refuses one token more, and names the limit", async () => {
    const request = { texts: textsOf(most + 1, 3, ["i"]), term, explain: true };
    expect(await refusalOf(model, request)).toContain(`${most} tokens with this model, not ${most + 1}`);
  });
});

describe("explaining in other languages", () => {
  const mostIn = (language) => budgetToExplain(shipped, false, [shipped.outlineOf("a", { language })]).tokens;

  it.each(["es", "ar", "ja"])("holds a request that names %s to that model's limit", async (language) => {
    const request = (tokens) => ({ text: "i ".repeat(tokens), explain: true, language });
    const response = await score(shipped, request(mostIn(language)));
    expect(JSON.parse(response.body).tokens).toHaveLength(mostIn(language));
    expect(Buffer.byteLength(JSON.stringify(response))).toBeLessThanOrEqual(LIMITS.responseBytes);
    expect(await refusalOf(shipped, request(mostIn(language) + 1))).toContain(`${mostIn(language)} tokens`);
  });

  it("charges each token to its own language, so that one Spanish post costs an English request little", async () => {
    const texts = [CLEAR.es.positive, "it is ok ".repeat(4000)];
    expect(mostIn("es")).toBeLessThan(12_000);
    expect((await score(shipped, { texts, explain: true, language: undefined })).statusCode).toBe(200);
  });

  it("counts the words that Japanese is split into, and the groups that its explanation names", () => {
    const { tokens } = shipped.explain(CLEAR.ja.positive);
    const { tokens: count, groups } = shipped.outlineOf(CLEAR.ja.positive);
    expect(count).toBe(tokens.length);
    expect(groups).toEqual(expect.arrayContaining(tokens.flatMap((token) => Object.keys(token.groups))));
  });
});

it("takes only as many texts as fit in an answer that names many long classes", async () => {
  const most = textsToScore(manyClasses, false);
  const texts = Array(most).fill({ id: "\0".repeat(LIMITS.idBytes), text: "the film is awful" });
  const response = await score(manyClasses, { texts });
  expect(JSON.parse(response.body).results).toHaveLength(most);
  expect(Buffer.byteLength(JSON.stringify(response))).toBeLessThanOrEqual(LIMITS.responseBytes);
  expect(await refusalOf(manyClasses, { texts: [...texts, "a"] })).toContain(`${most} texts with this model`);
  const budget = budgetOf(manyClasses, false);
  const request = { texts: Array(budget.texts + 1).fill(""), explain: true };
  expect(await refusalOf(manyClasses, request)).toContain(`${budget.texts} texts with this model`);
  // As docs/http.md says.
  expect([most, budget]).toEqual([290, { texts: 70, tokens: 160 }]);
});

it("counts the tokens that a term makes by ending inside a link", async () => {
  const request = { text: `http://a.io/${"i-i,".repeat(2000)}i`, term: { from: 0, to: 12 }, explain: true };
  expect((await score(shipped, { ...request, term: { start: 0, end: 0 } })).statusCode).toBe(200);
  expect(await refusalOf(shipped, request)).toContain("tokens with this model");
});

it("explains as many tokens as docs/files.md says", () => {
  expect([false, true].map((hasTerm) => budgetOf(shipped, hasTerm))).toEqual([
    { texts: ALL, tokens: 13_500 },
    { texts: ALL, tokens: 3500 },
  ]);
  expect(LIMITS.responseBytes).toBeLessThan(6 * 2 ** 20);
});

it.each([
  ["to explain", shipped, { explain: true }, LIMITS.explainedBytes],
  ["with a term", shipped, { term: "bad" }, LIMITS.uncompiledBytes],
  ["to the general recipe", general, {}, LIMITS.uncompiledBytes],
])("counts the bytes of all the texts in a request %s", async (kind, model, options, limit) => {
  const texts = Array(ALL).fill(`bad ${"é".repeat(limit / ALL / 2 - 2)}`);
  expect((await score(model, { texts, ...options })).statusCode).toBe(200);
  expect(await refusalOf(model, { texts: texts.with(0, `${texts[0]}!`), ...options })).toContain(
    `${kind} may have ${limit} bytes of text, not ${limit + 1}`,
  );
});

it("takes far more text for the fast recipe alone", async () => {
  expect((await score(shipped, { texts: Array(3).fill("a".repeat(LIMITS.textBytes)) })).statusCode).toBe(200);
});

it("limits a term, which is read again for each text", async () => {
  const [texts, term] = [Array(ALL).fill("bad"), "bad".padEnd(LIMITS.termBytes)];
  expect((await score(shipped, { texts: [`${term}day`], term })).statusCode).toBe(200);
  expect(await refusalOf(shipped, { texts, term: `${term} ` })).toContain("A term may have 1000 bytes");
});

it.each([
  [{ texts: Array(ALL + 1).fill("a") }, "may have 1000 texts"],
  [{ text: "a".repeat(LIMITS.textBytes + 1) }, "text is longer"],
  [{ text: "a".repeat(LIMITS.requestBytes) }, "request is larger"],
])("refuses too much of anything else (%#)", async (request, cause) => {
  expect(await refusalOf(shipped, request)).toContain(cause);
});
