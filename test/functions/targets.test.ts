import { expect, it } from "vitest";
import { loadModel } from "../../library/index.ts";
import { LIMITS } from "../../shared/limits.ts";
import { apiOf, respond } from "./call.ts";

const model = await loadModel();
const text = "Delta was wonderful, United was a nightmare";
const post = (body) => respond(apiOf(model), "POST /v1/score", body);

it("answers as the library does, with an item's own target", async () => {
  const options = { targets: [{ name: "Delta", spellings: ["DL"] }], sentences: true };
  const texts = [text, { id: 1, text, target: "United" }, { text, target: "x".repeat(501) }];
  expect(JSON.parse((await post({ texts, ...options })).body).results).toEqual([
    model.score(text, options),
    { id: 1, ...model.score(text, { ...options, target: "United" }) },
    { error: expect.stringMatching(/limit/) },
  ]);
  expect(JSON.parse((await post({ texts: [texts[1]] })).body).results[0].targets).toHaveLength(1);
});

it.each([
  [{ texts: [text], targets: [""] }, 400, /is empty/],
  [{ text, targets: "Delta" }, 400, /targets/],
  [{ text, targets: Array(10_001).fill("a") }, 413, /10000 names/],
  [{ text: "a".repeat(300_001), sentences: true }, 413, /300000 bytes/],
  [{ text: "go. ".repeat(10_001), sentences: true }, 413, /10000 mentions and sentences/],
  [{ text: "a ".repeat(10_001), targets: ["a"] }, 413, /10000 mentions and sentences/],
])("refuses bad request %#", async (body, statusCode, message) => {
  expect(await post(body)).toMatchObject({ statusCode, body: expect.stringMatching(message) });
});

it("allows fewer mentions of long names, so that the answer fits", async () => {
  const targets = [..."abcdefghij"].map((letter) => ({ name: letter + "\0".repeat(499), spellings: [] }));
  const request = (count) => post({ texts: Array(count).fill("a b c d e f g h i j"), targets });
  const limit = Number(/may have (\d+) mentions/.exec((await request(1000)).body)[1]);
  const answer = await request(limit / 10);
  expect(answer.statusCode).toBe(200);
  expect(JSON.stringify(answer).length).toBeLessThan(LIMITS.responseBytes);
  expect(JSON.stringify(answer).length).toBeGreaterThan(LIMITS.responseBytes / 2);
});
