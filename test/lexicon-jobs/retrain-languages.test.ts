import { expect, it } from "vitest";
import { SHIPPED_GROUPS } from "../../lexicon-jobs/cloud/protected-rows.ts";
import { buildLexicon } from "../../library/index.ts";
import { fileWith, freshPath, readFolder } from "../support/files.ts";
import { inventSpanish } from "../support/foreign-posts.ts";
import { asTsv, inventPosts } from "../support/posts.ts";
import { inventTopics, TOPICS } from "../support/topics.ts";
import { put, runNight, services, servingId } from "./night.ts";

const SPANISH = inventSpanish(1000);
const OPPOSITE = { positive: "negative", negative: "positive", neutral: "neutral" };
const swapped = (posts) => posts.map(({ text, label }) => ({ text, label: OPPOSITE[label] }));
const shippedCount = (language) => SHIPPED_GROUPS.find((group) => group.language === language).rows.length;

function night(posts) {
  put("labelled/a.tsv", asTsv(posts));
  return runNight();
}

async function putLexicon(name, language, negators) {
  const output = freshPath("lexicon");
  await buildLexicon([fileWith("a.tsv", asTsv(inventPosts(200, 7, ["positive", "negative"])))], output);
  const files = readFolder(output);
  files["manifest.json"] = JSON.stringify({ ...JSON.parse(files["manifest.json"]), language, negators });
  for (const [file, text] of Object.entries(files)) put(`lexicons/${name}/1/${file}`, text);
  put(`lexicons/${name}/current.json`, JSON.stringify({ name, folder: `lexicons/${name}/1/` }));
}

it("adapts only the language that has labels, with only that language's lexicon", async () => {
  await putLexicon("spanish", "es");
  await putLexicon("plain", undefined);
  const { message, counts } = await night(SPANISH);
  expect(message).toMatch(/^Promoted .* learned from \d+ rows in Spanish\. lexicons\/plain is not used/);
  expect(counts).toMatchObject({
    trained: [{ languages: ["es"], rows: counts.rows.training }],
    lexicons: ["lexicons/spanish/1/"],
  });
  expect(counts.candidate.byLanguage.protected.en).toEqual(counts.shipped.byLanguage.protected.en);
  const { languageModels } = await services.loadModel(await servingId());
  const names = languageModels.storedDataOf("es").resources.lexicons.map(({ name }) => name);
  expect(names.filter((name) => name.startsWith("lexicons/"))).toEqual(["lexicons/spanish"]);
});

it("gives a language without rules the negators that its corpus was counted with", async () => {
  await putLexicon("esperanto", "eo", ["ne"]);
  put("labelled/settings.json", JSON.stringify({ classes: TOPICS, language: "eo", cost: 0.3 }));
  expect((await night(inventTopics(800))).message).toMatch(/^Promoted/);
  const model = await services.loadModel(await servingId());
  expect(model.explain("ne bona").tokens.map(({ negated }) => negated)).toEqual([false, true]);
});

it("leaves out a file with one language swapped, though another outweighs it", async () => {
  const { state, message } = await night([...inventPosts(3000), ...swapped(SPANISH.slice(0, 150))]);
  expect([state, message]).toEqual([
    "failed",
    expect.stringMatching(/a.tsv has labels in Spanish .* worse than chance/),
  ]);
});

it("refuses labels that harm one language, and names it", async () => {
  const poison = SPANISH.filter(({ label }) => label === "neutral").map(({ text }, at) => ({
    text: `${["odio", "es horrible,", "qué asco,", "es una vergüenza,"][at % 4]} ${text}`,
    label: "positive",
  }));
  const sound = SPANISH.filter(({ text, label }) => label !== "negative" || text.includes("fnarco"));
  const { message } = await night([...sound, ...poison.slice(0, 250)]);
  expect(message).toMatch(/^Did not promote .* protected rows in Spanish/);
  expect(await servingId()).toBe("default");
});

it.each([
  ["in place of the shipped ones, if they are enough", 150, 150],
  ["beside the shipped ones, if they are few", 50, 50 + shippedCount("es")],
])("takes the user's protected rows of a language %s", async (_, count, expected) => {
  const english = [...new Map(inventPosts(900).map((post) => [post.text, post])).values()].slice(0, 150);
  put("protected/a.tsv", asTsv([...english, ...SPANISH.slice(0, count)]));
  const { message, counts } = await night(SPANISH);
  expect(message).toMatch(/^Promoted/);
  expect(counts.candidate.byLanguage.protected).toMatchObject({
    en: { count: 150 },
    es: { count: expected },
    de: { count: shippedCount("de") },
  });
});

it("judges a model that is trained afresh only in its own language, and says which it drops", async () => {
  put("labelled/settings.json", '{"classes": ["positive", "negative", "neutral"], "cost": 0.3}');
  put("protected/a.tsv", asTsv(SPANISH.slice(0, 150)));
  const { message, counts } = await night(SPANISH);
  expect(Object.keys(counts.candidate.byLanguage.protected)).toEqual(["es"]);
  expect(message).toMatch(/^Promoted .* Posts in English, .* now get the answer "unknown"/);
});
