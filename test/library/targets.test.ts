import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { parquetReadObjects } from "hyparquet";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { annotate, evaluate, loadModel, readTargets, train } from "../../library/index.ts";
import { undertone } from "../support/command.ts";
import { fileWith, freshPath, jsonLines } from "../support/files.ts";
import { inventTopics, TOPICS } from "../support/topics.ts";

const model = await loadModel();
const own = await train(inventTopics(200), { classes: TOPICS, folds: 2 });
const BOTH = "Delta was wonderful, United was a nightmare";
const REVIEW = "I love this wonderful hotel! The food was disgusting and horrible.";
const TABLE = `text,brand\n"${BOTH}",United\n${REVIEW},\n,KLM\ntoo,many,cells\n`;
const options = { model, targets: ["Delta"], targetColumn: "brand", sentences: true };

async function annotated(name, content = TABLE, more = {}) {
  const output = freshPath(name);
  await annotate([fileWith("in.csv", content)], output, { ...options, ...more });
  return readFileSync(output);
}

describe("annotate", () => {
  it("writes the library's details in JSON Lines", async () => {
    const [first, second, , bad] = jsonLines(String(await annotated("a.jsonl")));
    const expected = JSON.stringify(model.score(BOTH, { ...options, target: "United" }));
    const near = JSON.parse(expected, (_, value) => (typeof value === "number" ? expect.closeTo(value, 5) : value));
    expect(first.sentiment).toEqual(near);
    expect(second.sentiment).toMatchObject({ targets: [], mixed: true });
    expect(Object.keys(bad)).toEqual(["id", "error"]);
  });

  it.each(["csv", "tsv", "parquet"])("gives them columns in %s", async (format) => {
    const bytes = await annotated(`a.${format}`);
    const rows =
      format === "parquet"
        ? await parquetReadObjects({ file: new Uint8Array(bytes).buffer })
        : Papa.parse(String(bytes), { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
    const cells = (field) => rows.map((row) => row[`sentiment_${field}`]);
    expect(cells("target_label")).toEqual(["negative", null, "unknown", null]);
    expect(cells("target_score").map((score) => score && Math.sign(score))).toEqual([-1, null, null, null]);
    expect(cells("mixed")).toEqual([false, true, false, null]);
    expect(cells("error")).toEqual([null, null, null, expect.stringMatching(/3 cells/)]);
    expect(JSON.parse(cells("targets")[0]).map(({ name }) => name)).toEqual(["United", "Delta"]);
    expect(JSON.parse(cells("sentences")[1])[1]).toMatchObject({ start: 29, label: "negative" });
  });

  it("fails only the row whose target is past the limit", async () => {
    const rows = jsonLines(String(await annotated("a.jsonl", `text,brand\nso good,${"x".repeat(501)}\nso bad,a\n`)));
    expect(rows).toMatchObject([
      { error: expect.stringMatching(/^Line 2: .*limit/) },
      { sentiment: { label: "negative" } },
    ]);
  });

  it("writes the same bytes on threads", async () => {
    const many = `text,brand\n${`"${BOTH}",United\n`.repeat(8000)}`;
    const [one, two] = [await annotated("a.csv", many, { threads: 1 }), await annotated("a.csv", many, { threads: 2 })];
    expect(one.equals(two)).toBe(true);
  }, 30_000);

  it("refuses targets that the model cannot score before it writes", async () => {
    const output = freshPath("a.csv");
    await expect(annotate([fileWith("in.csv", TABLE)], output, { ...options, model: own })).rejects.toThrow(
      /cannot score targets/,
    );
    expect(existsSync(output)).toBe(false);
  });
});

it("evaluates each row on its own target, or on its text if it has none", async () => {
  const rows = [
    { label: "positive", text: BOTH, target: "Delta" },
    { label: "negative", text: BOTH, target: "United" },
    { label: "positive", text: "I love it", target: null },
    { label: "neutral", text: BOTH, target: "Delta" },
  ];
  const path = fileWith("a.jsonl", rows.map((row) => JSON.stringify(row)).join("\n"));
  const { metrics, mistakes } = await evaluate(path, { model, targetColumn: "target", mistakes: 5 });
  expect(metrics.accuracy).toBe(0.75);
  expect(mistakes).toMatchObject([{ truth: "neutral", explanation: { targets: [{ name: "Delta" }] } }]);
  await expect(evaluate(path, { model, targets: ["Delta"] })).rejects.toThrow(/targetColumn/);
});

describe("a file of targets", () => {
  it.each([
    "Target\nNestlé,NESN,@nestle\n",
    "name,spellings\r\nTarget,\r\n\r\nNestlé,NESN; @nestle",
    '\ufeffsep=;\nOur brands;;\nBrand;Alias 1;Alias 2\n"Target";;\nNestlé;NESN;@nestle\n',
    "id,alias,name,other,notes\n1,,Target,,seen\n2,NESN,Nestlé,@nestle,seen\n",
    ",name,a,b\n0,Target,,\n1,Nestlé,NESN,'@nestle\n",
    Buffer.from("\ufefftarget\nTarget\nNestlé\tNESN\t@nestle", "utf16le"),
    gzipSync(Buffer.from("Target\rNestlé,NESN,@nestle\r", "latin1")),
  ])("reads form %#", async (content) => {
    expect(await readTargets(fileWith("t.csv", content))).toEqual([
      { name: "Target", spellings: [] },
      { name: "Nestlé", spellings: ["NESN", "@nestle"] },
    ]);
  });

  it.each([
    ["name\n", /t.csv has no targets/],
    ['a,b\n"c,d\n', /line 2: A quoted cell/],
    ["a,x\nb,x\n", /t.csv: "x" stands for both/],
  ])("refuses %j", (content, message) => expect(readTargets(fileWith("t.csv", content))).rejects.toThrow(message));
});

describe("the commands", () => {
  it("print each target and sentence under its text", () => {
    const list = fileWith("t.csv", "United Airlines,United\n");
    const { stdout } = undertone(["score", "--targets", list, "--target", "Delta", "--target", "KLM", BOTH]);
    expect(stdout).toMatch(
      /nightmare\n {2}positive +\S+ {2}about Delta\n {2}negative +\S+ {2}about United Airlines\n$/,
    );
    expect(undertone(["score", "--sentences", REVIEW]).stdout).toMatch(
      /hotel!\n {2}negative .*horrible.\n {2}mixed\n$/,
    );
    expect(undertone(["annotate", fileWith("a.txt", BOTH), "--targets", list, "-o", list]).stderr).toMatch(/overwrite/);
  }, 30_000);

  it("refuse targets before any answer", () => {
    const path = freshPath("own.model");
    writeFileSync(path, own.bytes);
    const run = undertone(["score", "-m", path, "--target", "a", "one", "two"]);
    expect(run).toMatchObject({ status: 1, stdout: "", stderr: expect.stringMatching(/cannot score targets/) });
  });
});
