import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readCorpusSettings } from "../../lexicon-jobs/cloud/corpus-settings.ts";
import { currentLexicons } from "../../lexicon-jobs/cloud/lexicon-versions.ts";
import { buildLexicon } from "../../library/build-lexicon.ts";
import { fileWith, freshPath } from "../support/files.ts";
import { memoryCorpus } from "../support/memory-corpus.ts";
import { asTsv, inventPosts } from "../support/posts.ts";

const classes = ["anger", "joy", "fear/dread"];
const fileOf = (seed) => asTsv(inventPosts(30, seed).map(({ text }, at) => ({ text, label: classes[at % 3] })));

async function builtLocally(corpus, options) {
  const folder = freshPath("lexicon");
  const files = corpus.files().filter(([name]) => name.endsWith(".tsv"));
  const paths = files.map(([, bytes]) => fileWith("posts.tsv", bytes));
  await buildLexicon(paths, folder, { threads: 1, ...options });
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.includes("."));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

it("equals the local build as files come and go, and as the classes change", async () => {
  const corpus = memoryCorpus();
  corpus.put("settings.json", JSON.stringify({ classes }));
  corpus.put("more/settings.json", '{"textColumn": "text"}');
  for (let seed = 1; seed <= 8; seed++) corpus.put(`${seed > 6 ? "more/" : ""}${seed}.tsv`, fileOf(seed));
  expect(await corpus.build()).toMatchObject({ state: "succeeded", message: expect.stringContaining("3 lexicons") });
  expect(corpus.lexicon()).toEqual(await builtLocally(corpus, { classes }));

  // Both are subtracted from the running total.
  corpus.remove("1.tsv");
  corpus.put("2.tsv", fileOf(20));
  expect((await corpus.build()).counts.newFiles).toBe(1);
  expect(corpus.lexicon()).toEqual(await builtLocally(corpus, { classes }));

  corpus.put("settings.json", JSON.stringify({ classes: classes.toReversed() }));
  expect((await corpus.build()).counts.newFiles).toBe(7);
  expect(corpus.lexicon()).toEqual(await builtLocally(corpus, { classes: classes.toReversed() }));
});

it("offers retraining each class's lexicon", async () => {
  const corpus = memoryCorpus();
  corpus.put("settings.json", JSON.stringify({ seeds: { anger: ["grr"], "joy!": ["yay"] } }));
  corpus.put("posts.txt", "late bus #grr\nsunny day #yay\n".repeat(5));
  const { output } = await corpus.build();
  expect(await currentLexicons(corpus.bucket)).toMatchObject([
    { name: "c/anger", folder: `${output}anger/` },
    { name: "c/joy!", folder: `${output}joy%21/` },
  ]);
  expect(corpus.lexicon()["joy%21/base-unigrams.tsv"]).toContain("sunny\t2.585\t5\t0\n");
});

it.each([
  ["more/settings.json", { classes }, "corpora/c/more/settings.json names other classes"],
  ["settings.json", { classes: ["joy", "Joy"] }, 'corpora/c/settings.json: The class "Joy" is named twice'],
])("refuses %s with %j", async (name, settings, message) => {
  const corpus = memoryCorpus();
  corpus.put(name, JSON.stringify(settings));
  const entries = [corpus.objects.get(`corpora/c/${name}`).entry];
  await expect(readCorpusSettings(corpus.bucket, "corpora/c/", entries)).rejects.toThrow(message);
});
