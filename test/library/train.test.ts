import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { train } from "../../library/index.ts";
import { fileWith, freshFolder } from "../support/files.ts";
import { inventPosts } from "../support/posts.ts";

// Adapting to fewer rows takes longer, as they are learned in smaller batches and more passes.
const posts = inventPosts(300);
const scorePhrase = async (options) =>
  (await train(posts, { cost: 0.1, folds: 2, ...options })).score("the food was great", { term: "great" });

it.each([{}, { from: "default" }])("scores phrases while it has the shipped resources: %j", async (options) => {
  expect((await scorePhrase(options)).label).toBe("positive");
});

it.each([{ negators: ["nicht"] }, { stopWords: ["der"] }, { clusters: fileWith("clusters.txt", "01\tgreat\t5\n") }])(
  "scores no phrases once a resource is replaced (%#)",
  async (options) => {
    await expect(scorePhrase({ from: "default", ...options })).rejects.toThrow("cannot score a phrase");
  },
);

it("reads a lexicon's pairs only for a recipe that uses them", async () => {
  const folder = freshFolder();
  writeFileSync(join(folder, "context-unigrams.tsv"), "zorbly\t2.000\t9\t1\n");
  writeFileSync(join(folder, "pairs.tsv"), "so---zorbly\t2.000\t9\t1\ndamaged\n");
  const options = { lexicons: [folder], cost: 0.1, folds: 2 };
  expect((await train(posts, options)).info.lexicons).toHaveLength(1);
  await expect(train(posts, { ...options, recipe: "nrc" })).rejects.toThrow("pairs.tsv, line 2");
});
