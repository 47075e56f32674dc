import { existsSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { addExperiment } from "../../cli/commands/experiment.ts";
import { readVectors } from "../../library/files/read-vectors.ts";
import { buildVectors, loadModel, train } from "../../library/index.ts";
import { languageOf } from "../../shared/languages/language-choice.ts";
import { ENGLISH } from "../../shared/languages/rules/en.ts";
import { Random } from "../../shared/learn/random.ts";
import { fileWith, freshPath } from "../support/files.ts";
import { asTsv } from "../support/posts.ts";
import { runCommand } from "../support/run-command.ts";

// Two families of invented words, which never meet. The labelled rows lack each family's last word.
const FAMILIES = { positive: "zorb quib flam wuzz plin".split(" "), negative: "gnak drux vorp skeg thok".split(" ") };
const random = new Random(1);
const postsOf = (count, known) =>
  Object.entries(FAMILIES).flatMap(([label, words]) =>
    Array.from({ length: count }, () => ({
      label,
      text: Array.from({ length: 6 }, () => words[random.below(known)]).join(" "),
    })),
  );
const corpus = fileWith("posts.tsv", asTsv(postsOf(3000, 5)));
const rows = postsOf(15, 4);
const quick = { language: "en", folds: 2 };

async function learn(options = {}, path = corpus) {
  const output = freshPath("words.vec");
  return { output, report: await buildVectors([path], output, options) };
}
const { output: vectors, report } = await learn({ dimensions: 50 });

describe("buildVectors", () => {
  it("writes word2vec's text format, in any number of dimensions", () => {
    expect(report).toMatchObject({ posts: 6000, tokens: 36_000, words: 10, dimensions: 50, epochs: 40 });
    expect(readFileSync(vectors, "utf8")).toMatch(/^10 50\n([a-z]{4}( -?\d+\.\d{4}){50}\n){10}$/);
  });

  it("is seeded", async () => {
    const bytesOf = async (seed) => readFileSync((await learn({ dimensions: 50, seed })).output);
    expect(await bytesOf(1)).toEqual(readFileSync(vectors));
    expect(await bytesOf(2)).not.toEqual(readFileSync(vectors));
  });

  it.each([
    ["fr", "n'aime", ["n'", "aime"]],
    ["ja", "映画が面白い", ["映画", "が", "面白い"]],
  ])("has the words of %s, and they read back", async (language, text, words) => {
    const { output } = await learn({ language }, fileWith("posts.txt", `${text}\n`.repeat(5)));
    expect((await readVectors(output, await languageOf({ language }))).words).toEqual(words);
  });

  it.each([
    [{ minCount: 100_000 }, "Fewer than two words"],
    [{ dimensions: 1.5 }, "from 2 to 512"],
    [{ epochs: 0 }, "from 1 to 1000"],
  ])("refuses %j, and writes nothing", async (options, message) => {
    const output = freshPath("words.vec");
    await expect(buildVectors([corpus], output, options)).rejects.toThrow(message);
    expect(existsSync(output)).toBe(false);
  });

  it("will not overwrite the corpus", async () => {
    await expect(buildVectors([corpus], corpus)).rejects.toThrow("would overwrite");
  });
});

describe("reading vectors", () => {
  it.each([
    ["fastText's", "words.vec", "5 2\n</s> 9 9 \nGood 1 2 \ngood 9 9 \n@bob 9 9 \nbad -3e-1 4 \n"],
    ["GloVe's", "words.txt", "good 1 2\r\n. . . 9 9\r\nbad -0.3 4\r\n"],
    ["a gzipped", "words.vec.gz", gzipSync("2 2\ngood 1 2\nbad -0.3 4\n")],
  ])("reads %s file", async (_, name, content) => {
    const table = await readVectors(fileWith(name, content), ENGLISH);
    expect(table).toEqual({ words: ["good", "bad"], vectors: Float32Array.of(1, 2, -0.3, 4) });
  });

  it.each([
    ["2 2\ngood 1 2\nbad 1\n", 'line 3: "bad 1" is not a word and 2 numbers'],
    ["2 2\ngood 1 2\nbad 0.5 1 2\n", "line 3"],
    ["2 2\ngood 1 2\nbad 1 NaN\n", "line 3"],
    ["3 2\ngood 1 2\nbad 1 2\n", "cut short"],
    ["2 1024\n", "at most 512"],
    ["label\ttext\n", "starts no vectors"],
    ["", "fewer than two words"],
  ])("refuses %j", async (content, message) => {
    await expect(readVectors(fileWith("words.vec", content), ENGLISH)).rejects.toThrow(message);
  });
});

describe("training with them", () => {
  it.each([undefined, "context"])("scores words that only the corpus has, in the recipe %s", async (recipe) => {
    const model = await train(rows, { ...quick, vectors, recipe, lexicons: [fileWith("words.tsv", "fine\t1\n")] });
    expect(model.info.recipe).toBe(recipe ?? "fast");
    expect(["plin plin", "thok thok"].map((text) => model.score(text, { language: "en" }).label)).toEqual([
      "positive",
      "negative",
    ]);
    if (recipe) expect(model.data.layer.network.words.length).toBeLessThan(20);
  });

  it("keeps the shipped lexicons' scores, but not the classifiers that need the shipped vectors", async () => {
    const model = await train(rows, { ...quick, vectors, cost: 0.1 });
    expect(model.lookUp("wonderful")).toEqual((await loadModel()).lookUp("wonderful"));
    expect([model.data.term, model.data.targets]).toEqual([undefined, undefined]);
  });

  it("refuses a model to start from", async () => {
    await expect(train(rows, { vectors, from: "default" })).rejects.toThrow("fit only its own word vectors");
  });

  it("serves experiments too", async () => {
    const [data, test] = [
      rows,
      ["plin", "thok"].map((text, at) => ({ text, label: at ? "negative" : "positive" })),
    ].map((posts) => fileWith("rows.tsv", asTsv(posts)));
    const flags = ["--vectors", vectors, "--language", "sw", "--test", test];
    const { stdout } = await runCommand(addExperiment, "experiment", "cross-validate", data, ...flags);
    expect(stdout).toMatch(/100\.0.*100\.0/);
  });
});
