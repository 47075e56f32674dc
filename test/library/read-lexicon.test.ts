import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readClusters } from "../../library/files/read-clusters.ts";
import { readLexicon } from "../../library/read-lexicon.ts";
import { fileWith, freshFolder } from "../support/files.ts";

const scores = async (path, options?) =>
  Object.fromEntries((await readLexicon(path, options)).entries.map(({ term, score }) => [term, score]));

function folderWith(contents) {
  const folder = freshFolder();
  for (const [name, content] of Object.entries<string | Buffer>(contents)) writeFileSync(join(folder, name), content);
  return folder;
}

const PLAIN = "très bon\t1.5\n#meh\t-2\n=)\t1\n";

test.each([
  ["tabs", PLAIN],
  ["gzip", gzipSync(PLAIN)],
  ["UTF-16", Buffer.from(`\ufeff${PLAIN}`, "utf16le")],
  ["Windows-1252", Buffer.from(PLAIN, "latin1")],
  ["bare carriage returns", PLAIN.replaceAll("\n", "\r")],
  ["a header, a mark and CRLF", '\ufeffterm,score\r\n"très bon",1.5\r\n#meh,-2\r\n\'=),1\r\n,\r\n'],
  ["semicolons and decimal commas", "Wort;Wert\ntrès bon;1,5\n#meh;-2\n=);1\n"],
  ["blanks and a comment", "# my words\ntrès bon 1.5\n#meh   −2\n=) +1\n"],
  ["a title", "My words, March\n\nWord,Score\ntrès bon,1.5\n#meh,-2\n=),1\n"],
  ["the score first", "1.5,très bon\n-2,#meh\n1,=)\n"],
  ["named columns", "id,score,word\n1,1.5,très bon\n2,-2,#meh\n3,positive,=)\n"],
  ["VADER's columns", "très bon\t1.5\t0.5\t[1, 2]\n#meh\t-2\t0\t[-2, -2]\n=)\t1\t0\t[1, 1]"],
])("a table with %s gives the same entries", async (_, content) => {
  expect(await scores(fileWith("mine.txt", content))).toEqual({ "très bon": 1.5, "#meh": -2, "=)": 1 });
});

const clue = (type, word, polarity) => `type=${type}subj len=1 word1=${word} pos1=adj priorpolarity=${polarity}\n`;
const EMOJI_HEADER = "Emoji,Unicode codepoint,Occurrences,Position,Negative,Neutral,Positive,Unicode name\n";

test.each([
  [
    "MPQA",
    { "a.tff": clue("weak", "zesty", "positive") + clue("strong", "vile", "negative") + clue("weak", "so", "both") },
    { zesty: 1, vile: -2 },
  ],
  [
    "NRC Emotion",
    { "a.txt": "Terms of use\n\nzesty\tanticipation\t1\nzesty\tnegative\t0\nzesty\tpositive\t1\nvile\tnegative\t1\n" },
    { zesty: 1, vile: -1 },
  ],
  [
    "Bing Liu",
    { "positive-words.txt": ";;;\n; By, someone\n\nzesty\nodd\n", "negative-words.txt": ";\nvile\nodd\n" },
    { zesty: 1, vile: -1, odd: 0 },
  ],
  ["the emoji ranking", { "a.csv": `${EMOJI_HEADER}🦊,0x1,7,0.5,1,0,6,FOX\n🦉,0x2,2,0.5,0,0,2,OWL\n` }, { "🦊": 0.5 }],
])("reads a folder in the format of %s", async (_, contents, expected) => {
  const folder = folderWith({ ...contents, "README.txt": "About this.", LICENSE: "Terms." });
  expect(await scores(folder)).toEqual(expected);
  expect(await readLexicon(folder)).toMatchObject({ kind: "manual", hasContexts: false });
});

test.each([
  [["X-AFFLEX-NEGLEX-unigrams.txt", "X-AFFLEX-NEGLEX-bigrams.txt", "unigrams-pmilexicon.txt", "pairs-pmilexicon.txt"]],
  [["context-unigrams.tsv", "context-bigrams.tsv", "base-unigrams.tsv", "pairs.tsv"]],
])("takes contexts and pairs from %j, and the base files when asked", async (names) => {
  const terms = ["zesty_NEG", '" zesty', "zesty", "a b---c"];
  const folder = folderWith(Object.fromEntries(names.map((name, at) => [name, `${terms[at]}\t${at}\t9\t5\r\n`])));
  expect(await scores(folder)).toEqual({ zesty_NEG: 0, '" zesty': 1, "a b---c": 3 });
  expect(await readLexicon(folder)).toMatchObject({ kind: "automatic", hasContexts: true });
  expect(await scores(folder, { base: true })).toEqual({ zesty: 2, "a b---c": 3 });
  expect(await scores(folder, { unigramsOnly: true })).toEqual({ zesty_NEG: 0 });
});

test.each([
  ["good\t1\n\nbad\tvery\n", 'mine.txt, line 3: "bad\\tvery" is not a term and a score'],
  ["good\t1x\nbad\t-1\n", "line 1"],
  ["good\t\nbad\t-1\n", "line 1"],
  ["good,1\n,2\n", "line 2"],
  ["1,good,2\n2,bad,-2\n", "line 1"],
  ["good\t1\t5\t0\nbad\t-1\t0\n", "line 2"],
  [`${clue("weak", "zesty", "positive")}type=weaksubj len=1\n`, "line 2"],
  ["good\nnice\n", "has terms but no scores"],
  ["", "has no terms"],
  ["\x01\x04\0\0", "is not text"],
])("refuses %j", async (content, message) => {
  await expect(readLexicon(fileWith("mine.txt", content))).rejects.toThrow(message);
});

test("refuses a folder without a lexicon", async () => {
  await expect(readLexicon(folderWith({ "README.txt": "About this." }))).rejects.toThrow("holds no lexicon file");
});

test("reads clusters from a file or its folder, and names a bad line", async () => {
  const folder = folderWith({ "paths.gz": gzipSync("010\tzesty\t40\n0111\tvile\t7\n") });
  for (const path of [folder, join(folder, "paths.gz")]) {
    expect(Object.fromEntries(await readClusters(path))).toEqual({ zesty: "010", vile: "0111" });
  }
  await expect(readClusters(fileWith("paths", "010\tzesty\t40\nvile\n"))).rejects.toThrow("line 2");
});
