import { expect, it } from "vitest";
import { loadModel } from "../../library/index.ts";
import { jsonLines } from "../support/files.ts";
import { CLEAR, inventSpanish } from "../support/foreign-posts.ts";
import { asTsv, inventPosts } from "../support/posts.ts";
import { useStack } from "./stack.ts";

const stack = useStack();
const POSTS = Object.entries(CLEAR).flatMap(([language, texts]) =>
  Object.entries(texts).map(([label, text]) => ({ text, answer: { label, language } })),
);

/** Both the endpoint and a bulk job must give these answers. */
async function expectAnswers(name, posts) {
  const [texts, answers] = [posts.map(({ text }) => text), posts.map(({ answer }) => answer)];
  stack.functions.recycle();
  expect((await stack.request("/v1/score", { texts })).body.results).toMatchObject(answers);
  await stack.put(`inbox/${name}.txt`, `${texts.join("\n")}\n`.repeat(20));
  expect((await stack.lastJob(`inbox/${name}.txt`)).state).toBe("succeeded");
  const rows = jsonLines(await stack.text(`annotated/${name}.txt.jsonl`));
  expect(rows.map(({ sentiment }) => sentiment)).toMatchObject(Array(20).fill(answers).flat());
}

it("reads mixed posts with no settings, before and after a night that adapts two languages", async () => {
  await expectAnswers("before", POSTS);
  expect((await stack.request("/v1/lexicon/bueno?language=es")).body).toEqual(
    (await loadModel()).lookUp("bueno", { language: "es" }),
  );

  await stack.put("labelled/mixed.tsv", asTsv([...inventPosts(900), ...inventSpanish(500)]));
  await stack.fireSchedule();
  const { message, counts } = await stack.lastJob("labelled/");
  expect(message).toMatch(/^Promoted .* learned from \d+ rows in English and \d+ rows in Spanish\.$/);
  const metrics = await stack.json(`models/${counts.candidate.id}/metrics.json`);
  expect(metrics.trained.map(({ languages }) => languages)).toEqual([["en"], ["es"]]);

  await expectAnswers("after", [
    ...POSTS,
    { text: "the train is fnarky", answer: { label: "negative", language: "en" } },
    { text: "creo que el tren es muy fnarco", answer: { label: "negative", language: "es" } },
  ]);
  expect(Object.keys((await stack.request("/v1/model")).body.joined)).toEqual(["es"]);
});
