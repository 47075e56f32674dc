import { expect, it, vi } from "vitest";
import { createApi } from "../../functions/api/create-api.ts";
import { loadModel } from "../../library/index.ts";
import { CLEAR } from "../support/foreign-posts.ts";
import { apiOf, respond } from "./call.ts";

const model = await loadModel();

async function call(route, body, { api = apiOf(model), ...rest } = {}) {
  const response = await respond(api, route, body, rest);
  return { status: response.statusCode, body: JSON.parse(response.body) };
}

it("scores one text, a batch, and a body in base64", async () => {
  const one = { status: 200, body: { ...model.score("très good"), model: model.id } };
  expect(await call("POST /v1/score", { text: "très good" })).toEqual(one);
  expect(await call("POST /v1/score", '\ufeff{"text":"très good"}')).toEqual(one);
  expect(
    await call("POST /v1/score", Buffer.from('{"text":"très good"}').toString("base64"), { isBase64Encoded: true }),
  ).toEqual(one);
  expect((await call("POST /v1/score", { texts: ["yay", "ugh"], explain: true })).body).toEqual({
    results: JSON.parse(JSON.stringify([model.explain("yay"), model.explain("ugh")])),
    model: model.id,
  });
});

it.each([{ text: "good" }, { texts: ["good"] }, { text: "good", explain: true }, { text: "good", term: "good" }])(
  "takes the language from the request, or else from the server: %j",
  async (request) => {
    const api = createApi(async () => model, vi.fn(), { language: "es" });
    for (const language of [undefined, "de"]) {
      const { body } = await call("POST /v1/score", { ...request, language }, { api });
      expect(body.results?.[0] ?? body).toMatchObject({ language: language ?? "es" });
    }
  },
);

it.each(["slow service", { start: 2, end: 3 }, { from: 12, to: 24 }])("scores the term %j", async (term) => {
  const text = "great food, slow service";
  expect((await call("POST /v1/score", { text, term })).body).toMatchObject(
    model.score(text, { term: "slow service" }),
  );
});

it("gives each text of a mixed batch to the model of its language", async () => {
  const posts = Object.entries(CLEAR).flatMap(([language, texts]) =>
    Object.entries(texts).map(([label, text]) => ({ text, answer: { label, language } })),
  );
  posts.push({ text: "Мне сегодня очень грустно", answer: { label: "unknown", language: "ru" } });
  for (const options of [{}, { explain: true }, { sentences: true, target: "film" }]) {
    const { body } = await call("POST /v1/score", { texts: posts.map(({ text }) => text), ...options });
    expect(body.results).toMatchObject(posts.map(({ answer }) => answer));
  }
});

it("looks a word up in the request's language, or else in the server's", async () => {
  const api = createApi(async () => model, vi.fn(), { language: "de" });
  const lookUp = (language) => call("GET /v1/lexicon/bueno", undefined, { api, queryStringParameters: { language } });
  for (const language of ["es", undefined])
    expect((await lookUp(language)).body).toEqual(model.lookUp("bueno", { language: language ?? "de" }));
  expect((await lookUp("es")).body.lexicons[0].affirmative).toBeGreaterThan(0);
  expect(await lookUp("ru")).toMatchObject({ status: 400, body: { error: expect.stringContaining("not Russian") } });
  expect((await lookUp("Spanish")).status).toBe(400);
});

it("answers unknown for an empty text", async () => {
  expect(await call("POST /v1/score", { text: "" })).toMatchObject({ status: 200, body: { label: "unknown" } });
});

it("describes the model and looks terms up", async () => {
  expect((await call("GET /v1/model")).body).toMatchObject({ id: model.id, recipe: "context" });
  expect((await call(`GET /v1/lexicon/${encodeURIComponent(":/")}`)).body).toEqual(model.lookUp(":/"));
});

it.each([
  ["POST /v1/score", undefined, 400, /not JSON/],
  ["POST /v1/score", "{secret", 400, /^The body is not JSON(?!.*secret)/],
  ["POST /v1/score", {}, 400, /either "text" or "texts"/],
  ["POST /v1/score", { texts: "a" }, 400, /texts: .*expected array/],
  ["POST /v1/score", { text: "a", explian: true }, 400, /explian/],
  ["POST /v1/score", { text: "a", language: "English" }, 400, /"English"/],
  ["GET /v1/lexicon/%ff", undefined, 400, /percent-encoded/],
  ["GET /v1/lexicon/a%20b%20c", undefined, 400, /one word or two/],
  ["GET /v1/score", undefined, 404, /POST \/v1\/score/],
])("refuses a bad request with its cause (%#)", async (route, body, status, message) => {
  expect(await call(route, body)).toEqual({ status, body: { error: expect.stringMatching(message) } });
});

it("reports a fault to the log and not to the caller", async () => {
  const [fault, onFault] = [new Error("disk on fire"), vi.fn()];
  const { status, body } = await call("GET /v1/model", undefined, {
    api: createApi(() => Promise.reject(fault), onFault),
  });
  expect(status).toBe(500);
  expect(body.error).not.toContain("fire");
  expect(onFault).toHaveBeenCalledWith(fault);
});
