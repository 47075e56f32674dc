import { Readable } from "node:stream";
import { expect, it } from "vitest";
import { readExamples } from "../../../shared/records/examples.ts";
import { openRecords } from "../../../shared/records/open-records.ts";

async function examplesOf(name, content, options = { terms: true }) {
  const records = await openRecords(name, Readable.from([Buffer.from(content)]), options);
  return (await readExamples(records, options)).examples;
}

const table = "Label,Start,End,term,text\npos,0,1,,so good\nneg,,,bad,too bad\nneu,,,,well\n";

it("reads a span, or else a phrase, with its place", async () => {
  expect(await examplesOf("a.csv", table)).toEqual([
    { label: "positive", text: "so good", term: { start: 0, end: 1 }, place: "a.csv, line 2" },
    { label: "negative", text: "too bad", term: "bad", place: "a.csv, line 3" },
    { label: "neutral", text: "well", place: "a.csv, line 4" },
  ]);
  const [{ term }] = await examplesOf("a.jsonl", '{"text":"so good","end":1,"start":0,"label":"pos"}');
  expect(term).toEqual({ start: 0, end: 1 });
});

it("leaves those columns alone unless asked", async () => {
  expect((await examplesOf("a.csv", table, {}))[0]).toEqual({ label: "positive", text: "so good" });
});

it.each(["1.5", "-1", "two", ""])("refuses the index %j", async (end) => {
  await expect(examplesOf("a.csv", `label,start,end,text\npos,0,${end},ok\n`)).rejects.toThrow(/line 2: The end is/);
});

it("reads labels as people and data frames write them", async () => {
  const examples = await examplesOf("a.csv", "label,text\nPositive.,a\nｎｅｇ,b\n2.0,c\n", { labelMap: "2=neutral" });
  expect(examples.map(({ label }) => label)).toEqual(["positive", "negative", "neutral"]);
});
