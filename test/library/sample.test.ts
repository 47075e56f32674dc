import { readFileSync, writeFileSync } from "node:fs";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { addSample } from "../../cli/commands/sample.ts";
import { annotate, evaluate, loadModel, readLabelled, sample } from "../../library/index.ts";
import { randomRank } from "../../shared/sample/ranks.ts";
import { fileWith, freshPath, jsonLines } from "../support/files.ts";
import { inventPosts } from "../support/posts.ts";
import { runCommand } from "../support/run-command.ts";

const model = await loadModel();
const POSTS = inventPosts(3000).map(({ text }, n) => `${text} ${n}`);
const fileOf = (texts) => fileWith("posts.txt", `${texts.join("\n")}\n`);
const rowsOf = (path) => Papa.parse(readFileSync(path, "utf8"), { header: true, skipEmptyLines: true }).data;

async function draw(inputs, options) {
  const output = freshPath("todo.csv");
  await sample(inputs, output, { model, threads: 1, ...options });
  return rowsOf(output);
}

describe("a random sample", () => {
  it("has the ids of annotate across inputs, and every post but the blank and the bad", async () => {
    const inputs = [
      fileWith(
        "a.jsonl",
        '{"id":1700000000000000123,"text":"so good"}\n{broken\n{"text":" "}\n{"text":"=1+1 is bad"}\n',
      ),
      fileOf(["Мне сегодня грустно", "so good"]),
    ];
    const [sheet, annotated] = [freshPath("todo.csv"), freshPath("out.jsonl")];
    expect(await sample(inputs, sheet)).toMatchObject({ drawn: 4, eligible: 4, failures: { count: 1 } });
    await annotate(inputs, annotated, { model });
    const posts = jsonLines(readFileSync(annotated, "utf8")).filter(({ text }) => text?.trim());
    const expected = posts.map(({ id, text }) => `${id},${text.replace("=", "'=")},,random`);
    const [header, ...rows] = readFileSync(sheet, "utf8").trimEnd().split("\n");
    expect([header, rows.sort()]).toEqual(["id,text,label,drawn", expected.sort()]);
  });

  it("gives every place, and every two neighbours, a fair chance", () => {
    const places = [...Array(40).keys()];
    const counts = places.map(() => 0);
    let neighbours = 0;
    for (let seed = 0; seed < 4000; seed++) {
      const drawn = places.toSorted((a, b) => randomRank(seed, a) - randomRank(seed, b)).slice(0, 10);
      for (const place of drawn) counts[place]++;
      neighbours += drawn.filter((place) => drawn.includes(place + 1)).length;
    }
    // Each count has a mean of 1,000 and a standard deviation of 27. A draw has 10 × 9 / 40 pairs of neighbours.
    expect(counts.filter((count) => Math.abs(count - 1000) > 100)).toEqual([]);
    expect(neighbours / 4000).toBeCloseTo(2.25, 1);
  });
});

describe("an uncertain sample", () => {
  it("has close calls, and shares no more with the random sample than chance gives", async () => {
    const input = fileOf(POSTS);
    const [random, uncertain] = [
      await draw([input], { size: 100 }),
      await draw([input], { size: 100, uncertain: true }),
    ];
    const lead = (rows) =>
      model.scoreAll(rows.map(({ text }) => text)).reduce((sum, { probabilities }) => {
        const [first, second] = Object.values(probabilities).sort((a, b) => b - a);
        return sum + first - second;
      }, 0);
    expect(lead(uncertain)).toBeLessThan(0.8 * lead(random));
    expect(uncertain.filter(({ id }) => random.some((row) => row.id === id)).length).toBeLessThan(12);
    expect(new Set(uncertain.map(({ drawn }) => drawn))).toEqual(new Set(["uncertain"]));
  });

  it("leaves out repeats, retweets and what the model cannot read", async () => {
    const texts = ["The train is late", "RT @ann: the train is late https://t.co/x", "Мне сегодня грустно", "so good"];
    const rows = await draw([fileOf([...texts, ...texts])], { uncertain: true });
    expect(rows.map(({ text }) => /late|good|грустно/.exec(text)[0]).sort()).toEqual(["good", "late"]);
  });
});

describe.each([false, true])("with uncertain: %s", (uncertain) => {
  it("depends on the seed, but not on the threads or the cuts, and a larger sample begins with a smaller one", async () => {
    const texts = [...POSTS, ...POSTS];
    const whole = [fileOf(texts)];
    const pieces = Array.from({ length: 12 }, (_, n) => fileOf(texts.slice(500 * n, 500 * (n + 1))));
    const rows = await draw(whole, { uncertain, size: 50 });
    expect(rows).toHaveLength(50);
    expect((await draw(pieces, { uncertain, size: 80, threads: 2 })).slice(0, 50)).toEqual(rows);
    expect(await draw(whole, { uncertain, size: 50, seed: 2 })).not.toEqual(rows);
  });
});

describe("a sheet", () => {
  const input = fileOf(POSTS.slice(0, 20));

  it("is read by evaluate and train after a spreadsheet saved it, partly labelled", async () => {
    const texts = ['@ann "so" good; really', "=bad, very bad", "café\non Monday", "not labelled"];
    const posts = fileWith("a.jsonl", texts.map((text) => `${JSON.stringify({ text })}\n`).join(""));
    const labels = ["Positive", "neg ", "NEUTRAL", ""];
    const rows = (await draw([posts])).map((row) => ({ ...row, id: "5,70306E+17", label: labels[row.id - 1] }));
    const saved = fileWith("done.csv", `\ufeff${Papa.unparse(rows, { delimiter: ";" })}\r\n;;;\r\n`);
    const { examples, failures } = await readLabelled([saved]);
    expect(Object.fromEntries(examples.map(({ label, text }) => [label, text]))).toEqual({
      positive: texts[0],
      negative: texts[1],
      neutral: texts[2],
    });
    expect(failures).toMatchObject({ count: 0, unlabelled: 1 });
    expect((await evaluate(saved, { model })).metrics.count).toBe(3);
  });

  it.each(["todo.csv", "todo.tsv", "todo.csv.gz"])("is replaced while it is blank: %s", async (name) => {
    const output = freshPath(name);
    await sample([input], output, { size: 5 });
    expect(await sample([input], output, { size: 7 })).toMatchObject({ drawn: 7 });
  });

  it.each([
    ["one label", "id,text,label,drawn\n1,so good,,random\n2,so bad,negative,random\n"],
    ["a label of any kind, and semicolons", "id;text;label;drawn\r\n1;so good;?;random\r\n"],
    ["a renamed column", "id,text,verdict,drawn\n1,so good,yes,random\n"],
    ["a column more", "id,text,label,drawn,ann\n1,so good,,random,positive\n"],
    ["a label beyond the header", "id,text,label,drawn\n1,so good,,random\n2,so bad,,random,negative\n"],
    ["a label in the wrong column", "id,text,label,drawn\n1,so good,,positive\n"],
    ["content that cannot be read", "\0\x01\x02\0\x03"],
  ])("is never replaced if it has %s", async (_, content) => {
    const output = fileWith("todo.csv", content);
    await expect(sample([input], output)).rejects.toThrow("may hold labels");
    expect(readFileSync(output, "utf8")).toBe(content);
  });

  it("is not replaced if it is labelled during the run", async () => {
    const output = freshPath("todo.csv");
    const onProgress = () => writeFileSync(output, "id,text,label,drawn\n1,so good,positive,random\n");
    await expect(sample([input], output, { onProgress })).rejects.toThrow("may hold labels");
  });

  it.each([
    [input, "todo.xlsx", {}, ".csv or .tsv"],
    [input, "todo.csv", { size: 0.5 }, "`size` must be a whole number"],
    [input, "todo.csv", { uncertain: true, model: "term" }, "scores phrases"],
    [fileWith("empty.txt", ""), "todo.csv", {}, "There are no posts"],
    [fileOf(["Мне сегодня грустно"]), "todo.csv", { uncertain: true, model }, "that the model reads"],
  ])("is refused with a reason (%#)", async (path, name, options, reason) => {
    await expect(sample([path], freshPath(name), options)).rejects.toThrow(reason);
  });

  it("is written by the command, which says what to do with it", async () => {
    const output = freshPath("todo.csv");
    const { stderr } = await runCommand(addSample, "sample", input, "-n", "5", "--seed", "3", "-o", output);
    expect(stderr).toMatch(/Drew 5 of 20 posts at random.*report --labels/s);
    expect(rowsOf(output)).toEqual(await draw([input], { size: 5, seed: 3 }));
  });
});
