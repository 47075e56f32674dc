import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { z } from "zod";
import { openApiDocument } from "../../functions/api/openapi.ts";
import { RESPONSES } from "../../functions/api/responses.ts";
import { loadModel, train } from "../../library/index.ts";
import { inventTopics, TOPICS } from "../support/topics.ts";
import { apiOf, respond } from "./call.ts";

const topics = await train(inventTopics(80), { classes: TOPICS, cost: 0.3, folds: 2 });

it("has docs/openapi.json up to date (npm run openapi)", () => {
  expect(JSON.parse(readFileSync("docs/openapi.json", "utf8"))).toEqual(openApiDocument());
});

/** The schemas are open, so that as they stand they would pass any field that they lack. */
function closed(schema) {
  const json = JSON.stringify(z.toJSONSchema(schema));
  return z.fromJSONSchema(JSON.parse(json.replaceAll('"additionalProperties":{}', '"additionalProperties":false')));
}

it.each([
  ["the shipped model", await loadModel()],
  ["a model of the user's own classes", topics],
])("describes every field of what %s answers", (_, model) => {
  const { rowsByLabel, loss, cost, seed } = model.info.training;
  const answers = [
    ["score", { ...model.explain("not bad"), model: model.id }],
    ["score", { results: model.scoreAll(["not bad", ""]), model: model.id }],
    // The rest of the training record is left open.
    ["model", { ...model.info, training: { rowsByLabel, loss, cost, seed } }],
    ["lookUp", model.lookUp("good")],
  ];
  for (const [name, answer] of answers) expect(closed(RESPONSES[name]).safeParse(answer).error).toBeUndefined();
});

it.each([{ text: "the fee" }, { texts: ["the fee"], explain: true }])(
  "tells a caller only what a request can change when the model scores no phrases: %j",
  async (request) => {
    const { statusCode, body } = await respond(apiOf(topics), "POST /v1/score", { ...request, term: "fee" });
    expect([statusCode, JSON.parse(body).error]).toEqual([400, 'This model cannot score a phrase. Leave out "term".']);
  },
);
