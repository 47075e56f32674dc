import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { addLexicon } from "../../cli/commands/lexicon.ts";
import { lookUpTerms } from "../../cli/studies/lexicon-folder.ts";
import { readCorpusSettings } from "../../lexicon-jobs/cloud/corpus-settings.ts";
import { buildLexicon, describeCorpus, loadModel, readLexicon, train, withLanguages } from "../../library/index.ts";
import { chooseTerms } from "../../shared/best-worst/terms.ts";
import { Extractor } from "../../shared/features/extractor.ts";
import { scoreOf } from "../../shared/features/indexed-lexicon.ts";
import { fast } from "../../shared/features/recipes/fast.ts";
import { emptyResources, resourcesFor, withLexicon } from "../../shared/features/resources.ts";
import { languageOf } from "../../shared/languages/language-choice.ts";
import { ABSENT, PerfectTable } from "../../shared/tables/perfect-table.ts";
import { fileWith, freshPath, readFolder } from "../support/files.ts";
import { memoryCorpus } from "../support/memory-corpus.ts";
import { asTsv, inventPosts } from "../support/posts.ts";
import { runCommand } from "../support/run-command.ts";

const POSTS = {
  es: ["siempre bueno", "nunca bueno"],
  fr: ["j'aime l'été", "je n'aime pas"],
  ja: ["映画が面白い", "映画が面白くない"],
  pl: ["bardzo dobry", "nie dobry"],
};
const corpusIn = (code) => `${POSTS[code][0]} :)\n${POSTS[code][1]} :(\n`.repeat(5);
const labelledIn = (code) => POSTS[code].map((text, at) => ({ text, label: at ? "negative" : "positive" }));

async function build(code, options = {}, corpus = corpusIn(code)) {
  const folder = freshPath("lexicon");
  await buildLexicon([fileWith("posts.txt", corpus)], folder, { language: code, threads: 1, ...options });
  return folder;
}
const termsOf = async (folder) => (await readLexicon(folder)).entries.map(({ term }) => term);

describe("building", () => {
  it("negates by the language's words, and records the language", async () => {
    const [spanish, unnamed] = [await build("es", { language: "es-MX" }), await build("es", { language: undefined })];
    expect(await termsOf(spanish)).toContain("bueno_NEGFIRST");
    expect(await termsOf(unnamed)).not.toContain("bueno_NEGFIRST");
    expect((await readLexicon(spanish)).language).toBe("es");
    expect(readFolder(unnamed)["manifest.json"]).not.toContain("language");
  });

  it("splits Japanese into words, and negates backwards", async () => {
    const terms = await termsOf(await build("ja", {}, "映画が面白い :)\n面白くない映画 :(\n".repeat(5)));
    expect(terms).toEqual(expect.arrayContaining(["面白い", "映画", expect.stringMatching(/^面白く?_NEGFIRST$/)]));
    expect(terms.join()).not.toContain("映画_NEG");
  });

  it("takes the language's seed hashtags", async () => {
    const folder = await build("es", { labels: "hashtags" }, "sol #feliz\nlluvia #triste\nsun #happy\n".repeat(5));
    expect(await termsOf(folder)).toEqual(["lluvia", "sol"]);
  });

  it("takes the negators of a language that has no rules", async () => {
    const lexicon = await readLexicon(await build("pl", { negators: ["NIE"] }));
    expect(lexicon).toMatchObject({ language: "pl", negators: ["NIE"] });
    expect(lexicon.entries.map(({ term }) => term)).toContain("dobry_NEGFIRST");
  });

  it.each([
    ["pl", {}, "no negators for Polish"],
    ["pl", { negators: [], labels: "hashtags" }, "no seed hashtags for Polish"],
    ["es", { englishOnly: true }, "would drop its posts"],
    ["es", { language: "spanish" }, "two-letter code"],
  ])("refuses %s with %j", async (code, options, message) => {
    await expect(build(code, options)).rejects.toThrow(message);
  });
});

describe("reading back", () => {
  it.each(["es", "fr", "ja"])("gives a model a score for each word and bigram of the posts in %s", async (code) => {
    const lexicon = await readLexicon(await build(code));
    const resources = resourcesFor(fast, withLexicon(emptyResources(await languageOf(lexicon)), lexicon));
    const [indexed] = resources.lexicons;
    const bigrams = new PerfectTable(indexed.bigrams);
    for (const text of POSTS[code]) {
      const tokens = new Extractor(fast, resources).read(text);
      for (let index = 0; index < tokens.count; index++) {
        expect(scoreOf(indexed, tokens, index), tokens.form(index)).not.toBe(0);
        if (index > 0) expect(bigrams.find(tokens.bigramKeys[index]), tokens.form(index)).not.toBe(ABSENT);
      }
    }
  });

  it("looks up elided words and Japanese ones", async () => {
    const found = await lookUpTerms(await build("fr"), ["n'", "n'aime", "n' aime"]);
    expect(found.map(({ term, base }) => `${term} ${base.negative}`)).toEqual(["n' 5", "n' aime 5", "n' aime 5"]);
    expect(await lookUpTerms(await build("ja"), ["映画"])).toMatchObject([{ term: "映画", base: { positive: 5 } }]);
  });

  it("refuses a manifest whose language is no code", async () => {
    const manifest = join(await build("es"), "manifest.json");
    writeFileSync(manifest, readFileSync(manifest, "utf8").replace('"es"', "5"));
    await expect(readLexicon(join(manifest, ".."))).rejects.toThrow("damaged");
  });
});

describe("studying", () => {
  const evaluate = async (code, ...flags) => {
    const data = fileWith("data.tsv", asTsv(labelledIn(code)));
    return JSON.parse((await runCommand(addLexicon, "lexicon", "evaluate", data, "--json", ...flags)).stdout);
  };

  it("negates as the language of the flag does", async () => {
    const flags = ["--lexicon", fileWith("words.tsv", "bueno\t1\n")];
    const reversed = ({ lexicons }) => lexicons.find(({ negation }) => negation === "reversing").auc;
    expect(reversed(await evaluate("es", ...flags))).toBe(0.5);
    expect(reversed(await evaluate("es", ...flags, "--language", "es"))).toBe(1);
  });

  it("defaults to the language and the negators that the lexicon records", async () => {
    expect((await evaluate("ja", "--lexicon", await build("ja"))).lexicons.at(-1)).toMatchObject({
      coverage: 1,
      auc: 1,
    });
    const { lexicons } = await evaluate(
      "pl",
      "--lexicon",
      await build("pl", { negators: ["nie"] }),
      "--lexicon",
      fileWith("words.tsv", "dobry\t1\n"),
    );
    expect(lexicons.at(-1)).toMatchObject({ negation: "reversing", auc: 1 });
  });

  it("refuses lexicons of two languages", async () => {
    await expect(evaluate("es", "--lexicon", await build("es"), "--lexicon", await build("fr"))).rejects.toThrow(
      "of Spanish and French",
    );
  });

  it.each([
    ["es", "nunca bueno"],
    ["fr", "n'aime"],
    ["ja", "面白くない"],
  ])("writes a negated term as %s does", async (code, term) => {
    const lexicon = await readLexicon(await build(code));
    expect(chooseTerms(lexicon, await languageOf(lexicon), 100)).toContain(term);
  });

  it("measures Japanese posts in words", async () => {
    const { description } = await describeCorpus([fileWith("posts.txt", "映画が面白い\n")], { language: "ja" });
    expect(description.meanLength).toBe(3);
  });
});

describe("training", () => {
  const rowsIn = (code) =>
    Array.from({ length: 12 }, (_, at) => labelledIn(code)[at % 2]).map((row, at) => ({
      ...row,
      text: `${row.text} ${at}`,
    }));
  const quick = { cost: 0.1, folds: 2 };

  it("refuses a lexicon of another language than the rows", async () => {
    await expect(train(inventPosts(30), { ...quick, lexicons: [await build("es")] })).rejects.toThrow(
      "is a lexicon of Spanish, but the rows are in English",
    );
  });

  it("uses one that records no language, and says that it was built as English", async () => {
    const [notes, lexicons] = [[], [await build("es", { language: undefined })]];
    const model = await train(rowsIn("es"), { ...quick, language: "es", lexicons, onNote: (note) => notes.push(note) });
    expect(model.info.lexicons).toHaveLength(1);
    expect(notes.join()).toContain("was built as English, but the rows are in Spanish");
  });

  it("gives a language that has no rules its lexicon's negators, and never the English ones", async () => {
    const notes = [];
    const options = { ...quick, language: "pl", onNote: (note) => notes.push(note) };
    const lexicons = [await build("pl", { negators: ["nie"] })];
    expect((await train(rowsIn("pl"), { ...options, lexicons })).data.resources.language.negators).toEqual(["nie"]);
    expect(notes).toEqual([]);
    expect((await train(rowsIn("pl"), options)).data.resources.language.negators).toEqual([]);
    expect(notes.join()).toContain("no negators for Polish");
  });

  it("adds each lexicon only to the model of its language", async () => {
    const english = inventPosts(12, 1, ["positive", "negative"]);
    const spanish = rowsIn("es").map((row) => ({ ...row, text: `el servicio de esta tienda es ${row.text}` }));
    const from = await withLanguages(await train(english, { ...quick, lexicons: [fileWith("a.tsv", "great\t1\n")] }), [
      await train(spanish, { ...quick, language: "es", lexicons: [fileWith("b.tsv", "bueno\t1\n")] }),
    ]);
    const lexicons = [await build("es"), await build("en", { language: undefined }, "sun :)\nrain :(\n".repeat(5))];
    const model = await train([...english, ...spanish], { ...quick, from, lexicons });
    const namesIn = ({ data }) => data.resources.lexicons.map(({ name }) => name);
    const joined = await loadModel(model.languageModels.bytesOf("es"));
    expect([namesIn(model), namesIn(joined)]).toEqual([
      ["a.tsv", "lexicon"],
      ["b.tsv", "lexicon"],
    ]);
    expect([model, joined].map((each) => JSON.stringify(each.lookUp("sun")).includes('"lexicon"'))).toEqual([
      true,
      false,
    ]);
  });
});

describe("in a bucket", () => {
  it("counts again for another language, but not when English is named", async () => {
    const corpus = memoryCorpus();
    corpus.put("more/posts.txt", corpusIn("es"));
    corpus.put("more/settings.json", '{"format": "text"}');
    const newFiles = async (settings) => {
      corpus.put("settings.json", JSON.stringify(settings));
      return (await corpus.build()).counts.newFiles;
    };
    expect([await newFiles({}), await newFiles({ language: "en" }), await newFiles({ language: "es" })]).toEqual([
      1, 0, 1,
    ]);
    expect(corpus.lexicon()).toEqual(readFolder(await build("es")));
    expect([await newFiles({ language: "es" }), await newFiles({ language: "es", negators: ["siempre"] })]).toEqual([
      0, 1,
    ]);
    expect(corpus.lexicon()).toEqual(readFolder(await build("es", { negators: ["siempre"] })));
  });

  it.each([
    [{ language: "fr" }, "more/settings.json names another language"],
    [{ englishOnly: true }, "more/settings.json: The corpus is in Spanish"],
  ])("refuses %j inside a Spanish corpus", async (settings, message) => {
    const corpus = memoryCorpus();
    corpus.put("settings.json", '{"language": "es"}');
    corpus.put("more/settings.json", JSON.stringify(settings));
    const entries = [...corpus.objects.values()].map(({ entry }) => entry);
    await expect(readCorpusSettings(corpus.bucket, "corpora/c/", entries)).rejects.toThrow(message);
  });
});
