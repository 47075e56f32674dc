import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { readExamples } from "../../../shared/records/examples.ts";
import { openRecords } from "../../../shared/records/open-records.ts";
import { inPieces, read } from "./read.ts";

const fixture = (name) => readFileSync(`test/fixtures/saved-files/${name}`);
const textsOf = async (...file) => (await read(...file)).map(({ text, error }) => error ?? text);
const asLines = (...records) => records.map((record) => JSON.stringify(record)).join("\n");
const [GOOD, BAD] = ["The new update is wonderful", "Support was rude, and useless"];

async function notesOf(name, content, options = {}) {
  const notes = [];
  await read(name, content, { ...options, onNote: (note) => notes.push(note) });
  return notes.join("\n");
}

const expected = Object.entries(JSON.parse(fixture("expected.json"))).filter(([name]) => !name.endsWith(".bz2"));
it.each(expected)("reads %s", async (name, { texts }) => {
  expect(await textsOf(name, fixture(name))).toEqual(texts);
  expect(await textsOf("standard input", fixture(name), {}, 5)).toEqual(texts);
});

describe("escapes", () => {
  it.each([
    [String.raw`b"I don't \xe2\x9d\xa4\xef\xb8\x8f it\nat all"`, "I don't ❤️ it\nat all"],
    [String.raw`b'don\'t \xd0\xbd\xd0\xb5\xd1\x82'`, "don't нет"],
    [String.raw`caf\xe9 \U0001f621 don\\u2019t`, "café 😡 don’t"],
    [String.raw`don\u00e2\u0080\u0099t`, "don’t"],
    ["<f0><U+009F><U+0098><U+00A1> don<e2><80><99>t", "😡 don’t"],
    ["don&amp;amp;#x27;t &amp;quot;like&amp;quot;", 'don\'t "like"'],
    ["great<br /><br />not &lt;3", "great\n\nnot <3"],
    ["&lt;p&gt;not good&lt;/p&gt;", "not good"],
    ["donÃ¢â‚¬â„¢t", "don’t"],
    ["don‚Äôt \uf8ffüò°", "don’t 😡"],
    ["cafÃ© â€œfineâ€", "café “fineâ€"],
    ["[deleted]", ""],
  ])("undoes %j", async (saved, text) => {
    expect(await textsOf("a.tsv", `text\tn\n${saved}\t1`)).toEqual([text]);
    expect(await textsOf("a.jsonl", asLines({ text: saved }))).toEqual([text]);
  });

  it.each([
    String.raw`¯\_(ツ)_/¯ \o/ good\terrible C:\new\table`,
    String.raw`the day\has gone\now it falls`,
    "“café…” „Spaß“ AMANHÃ… você, pâté",
    "<3 <sarcasm> a < b > c <img src=x>",
    "b'cause it is 'fine",
  ])("leaves %j alone", async (text) => {
    expect(await textsOf("a.txt", text)).toEqual([text]);
  });
});

describe("the whole post", () => {
  const cut = "The new update is…";
  it.each([
    ["a.csv", `Text,Full Text\n${cut},${GOOD}\n"${BAD}",NA`],
    ["a.csv", `text,story\n${cut},${GOOD}\n"${BAD}",`],
    [
      "a.csv",
      `text,retweet_text,quoted_text\nRT @a: ${cut},${GOOD},NA\n"${BAD}",NA,"a longer text that is only quoted"`,
    ],
    [
      "a.csv",
      `text,retweeted_status.text,retweeted_status.extended_tweet.full_text\nRT @a: x,${cut},${GOOD}\n"${BAD}",,`,
    ],
    [
      "a.jsonl",
      asLines({ text: "RT @a: x", retweet: { text: cut, fullText: GOOD } }, { text: BAD, quote: { fullText: "x" } }),
    ],
    [
      "a.jsonl",
      asLines(
        { data: { legacy: { full_text: cut }, note_tweet: { note_tweet_results: { result: { text: GOOD } } } } },
        { data: { legacy: { full_text: BAD }, quoted_status_result: { result: { legacy: { full_text: "x" } } } } },
      ),
    ],
    ["a.jsonl", asLines({ subreddit: "a", body: GOOD }, { subreddit: "a", title: BAD, selftext: "[deleted]" })],
    ["a.csv", `title,body\nOne thread,${GOOD}\nOne thread,"${BAD}"`],
    ["a.csv", `title,text\nA video,${GOOD}\nAnother,"${BAD}"`],
  ])("is found in %s (%#)", async (name, content) => {
    expect(await textsOf(name, content)).toEqual([GOOD, BAD]);
  });

  it("is not sought in a table's column that the user names", async () => {
    expect(await textsOf("a.csv", `text,full_text\n${cut},${GOOD}`, { textColumn: "text" })).toEqual([cut]);
  });
});

describe("JSON", () => {
  const posts = [GOOD, BAD].map((text, id) => ({ id, text }));
  const thread = (id, text) => ({ kind: "t1", data: { id, body: text, replies: "" } });
  it.each([
    ["a deep list", { message: "Data was fetched well", result: { user: { timeline: { entries: posts } } } }],
    ["a page whose posts have messages", { message: "ok", data: [{ message: GOOD }, { message: BAD }] }],
    ["Reddit's listing", { kind: "Listing", data: { children: [thread("a", GOOD), thread("b", BAD)] } }],
    ["Reddit's replies", [{ data: { body: GOOD, replies: { data: { children: [thread("b", BAD)] } } } }]],
    ["pandas' columns, by names", { text: { a: GOOD, b: BAD }, id: { a: 1, b: 2 } }],
    ["GraphQL's edges", { data: { edges: [GOOD, BAD].map((text) => ({ node: { caption: { text } } })) } }],
    ["two lists", { train: [posts[0]], test: [posts[1]] }],
    ["posts by their id", { a1: posts[0], b2: posts[1] }],
    ["a list of strings", { count: 2, tweets: [GOOD, BAD] }],
    ["a field of any name", [GOOD, BAD].map((said) => ({ said, user: { description: `a person who says ${said}` } }))],
    ["pandas' split", { columns: ["id", "text"], index: [0, 1], data: posts.map(Object.values) }],
    ["pandas' index", { 0: posts[0], 1: posts[1] }],
    ["pandas' values", posts.map(Object.values)],
    ["pandas' table", { schema: { fields: [{ name: "text", type: "string" }] }, data: posts }],
    ["a series", { 0: GOOD, 1: BAD }],
    ["lists by column", { text: [GOOD, BAD], label: [1, 0] }],
  ])("reads %s", async (_, document) => {
    for (const indent of [0, 1]) {
      expect(await textsOf("a.json", JSON.stringify(document, null, indent))).toEqual([GOOD, BAD]);
      expect(await textsOf("standard input", JSON.stringify(document, null, indent))).toEqual([GOOD, BAD]);
    }
  });

  it("stops where something follows the end of an array", async () => {
    await expect(read("a.json", '[{"text":"ok"},\n{"text":}x]7x"},\n{"text":"lost"}]')).rejects.toThrow(/line 2/);
  });

  it("counts a member of a list that has no text", async () => {
    const texts = await textsOf("a.json", JSON.stringify({ found: [posts[0], { id: 7 }, posts[1]] }));
    expect(texts).toEqual([GOOD, expect.stringContaining("record 2: The record has no text"), BAD]);
  });

  it.each(["{", "}", '"'])("stops at the line where an array lacks a %s", async (lost) => {
    const lines = Array.from({ length: 1000 }, (_, id) => JSON.stringify({ id, text: GOOD }));
    lines[9] = lines[9].replace(lost, "");
    await expect(read("a.json", `[\n${lines.join(",\n")}\n]`)).rejects.toThrow(/a.json, line 1[12], record 1[01]: /);
  });
});

describe("quotes", () => {
  const rows = (delimiter, count, changes) =>
    ["id", ...Array.from({ length: count }, (_, at) => at + 1)]
      .map((id) => `${id}${delimiter}${id === "id" ? "text" : (changes[id] ?? GOOD)}\n`)
      .join("");

  it("reads a line break in TSV that comes long after the first rows", async () => {
    const texts = await textsOf("a.tsv", rows("\t", 9000, { 8000: '"one\n\ntwo\tthree ""4"""' }));
    expect([texts.length, texts[7999]]).toEqual([9000, 'one\n\ntwo\tthree "4"']);
  });

  it("keeps the rows of TSV between two stray quotes", async () => {
    const changes = { 3: '"He said ""hi"""', 5000: '"never closed', 14000: 'a 12"' };
    const texts = await textsOf("a.tsv", rows("\t", 20_000, changes));
    expect([texts.length, texts[2], texts[4999]]).toEqual([20_000, 'He said "hi"', '"never closed']);
  });

  it.each([9, 400])("stops at a cell of CSV that swallows rows up to %i, and takes either answer", async (end) => {
    const csv = rows(",", 500, { 5: '"never closed', [end]: 'a 12"' });
    await expect(read("a.csv", csv)).rejects.toThrow(/a.csv, line 6: A quoted cell runs on/);
    expect(await read("a.csv", csv, { quotes: "text" })).toHaveLength(500);
    expect(await read("a.csv", csv, { quotes: "cells" })).toHaveLength(505 - end);
  });

  it("reads a long cell of prose, and a list of numbers", async () => {
    const cells = { 1: `"${"Dear all, thanks\nand so on\n".repeat(200)}"`, 2: `"${"Cases: 1,234\n".repeat(20)}"` };
    expect(await read("a.csv", rows(",", 3, cells))).toHaveLength(3);
  });

  it("counts the rest of a text that had a bare line break", async () => {
    const texts = await textsOf("a.tsv", `id\ttext\tlabel\n1\t${GOOD}\nand the rest\tpos\n2\t${BAD}\tneg`);
    expect(texts).toEqual([GOOD, expect.stringContaining("line 3: The row has 2 cells"), BAD]);
  });
});

describe("a header", () => {
  it.each([
    ["a.csv", `${GOOD}\n"${BAD}"`],
    ["a.csv", `${GOOD}\n${BAD}`],
    ["a.csv", `Feedback\n${GOOD}\n"${BAD}"`],
    ["a.csv", `101,comment,${GOOD}\n102,review,"${BAD}"`],
    ["a.csv", `Export of March\n\nn;What did you think of us?\n1;${GOOD}\n2;${BAD}`],
    ["a.csv", `#VALUE!,2024-03-01,${GOOD}\n102,2024-03-01,"${BAD}"`],
    ["a.csv", `,0\n0,${GOOD}\n1,"${BAD}"`],
    ["a.csv", `\ufefftext,id\n${GOOD},1\n\ufefftext,id\n"${BAD}",2`],
    ["a.csv", `Post,Likes,Words\nhttps://a.example/1,3,${GOOD}\nhttps://a.example/2,4,"${BAD}"`],
    ["a.txt", `1,${GOOD}\n0,${BAD}`],
    ["a.txt", `${GOOD},positive\n${BAD},negative`],
    ["a.txt", `${GOOD}@positive\n${BAD}@negative`],
    ["a.txt", `${GOOD} __label__1\n${BAD} __label__0`],
    ["a.txt", `1700000000000000123 ${GOOD}\n1700000000000000124 ${BAD}`],
    ["a.txt", `${GOOD};joy\n${BAD};anger`],
    ["a.txt", `1 ${GOOD}\n0 ${BAD}`],
    ["a.csv", `__label__1 ${GOOD}\n__label__0 ${BAD}`],
    ["a.csv", `id,text\n1,${GOOD}\nID,Text\n2,"${BAD}"`],
    ["a.txt", `ann\t${GOOD}\nbob\t${BAD}`],
    ["a.txt", `7|2024-03-01|${GOOD}\n8|2024-03-02|${BAD}`],
  ])("is told from a post in %s (%#)", async (name, content) => {
    expect(await textsOf(name, content)).toEqual([GOOD, BAD]);
  });

  it.each([
    "2 days late, again\n3 cheers, at last",
    "positive vibes only\nnegative test result",
    "well, no\nwell, yes",
  ])("is not seen in the posts %j", async (content) =>
    expect(await textsOf("a.txt", content)).toEqual(content.split("\n")),
  );

  it.each([GOOD, "3"])("is not made of the first post by --text-column %j", async (textColumn) => {
    expect(await textsOf("a.tsv", `101\tpositive\t${GOOD}\n102\tnegative\t${BAD}`, { textColumn })).toEqual([
      GOOD,
      BAD,
    ]);
  });

  it("is asked about where nothing tells", async () => {
    const csv = `Great product\n${GOOD}`;
    await expect(read("a.csv", csv)).rejects.toThrow(/line 1: "Great product" may be a header or a post/);
    await expect(read("a.csv", `${GOOD}\nfine`, { textColumn: GOOD })).rejects.toThrow(/may be a header/);
    expect(await textsOf("a.csv", csv, { header: true })).toEqual([GOOD]);
    expect(await textsOf("a.csv", csv, { header: false })).toEqual(["Great product", GOOD]);
  });

  it("stops the reading if it comes again in another order", async () => {
    await expect(read("a.csv", `id,text\n1,${GOOD}\ntext,id\n${GOOD},2`)).rejects.toThrow(
      /line 3: The header comes again/,
    );
  });
});

it("refuses to score counts, or to choose between two columns of prose", async () => {
  await expect(read("a.csv", "Date,Comment\n2024-01-01,14\n")).rejects.toThrow(/no text column/);
  await expect(read("a.csv", `n,pros,cons\n1,${GOOD},"${BAD}"`)).rejects.toThrow(/"pros", "cons"/);
});

it("says what it chose, and nothing of a plain file", async () => {
  expect(await notesOf("a.csv", fixture("column-snippet.csv"))).toContain('"Snippet"');
  expect(await notesOf("a.txt", Buffer.from("I don\x92t", "latin1"))).toContain("windows-1252");
  expect(await notesOf("a.csv", `id,text\n1,café`)).toBe("");
});

describe("labels", () => {
  const labelsOf = async (name, content, options = {}) => {
    const { examples, failures } = await readExamples(await openRecords(name, inPieces(content), options), options);
    return [...examples.map(({ label }) => label), failures.unlabelled];
  };

  it.each(["fasttext.txt", "headerless-semeval.tsv"])("are read from %s", async (name) => {
    expect(await labelsOf(name, fixture(name))).toEqual(["positive", "negative", undefined]);
  });

  it("are named by Hugging Face's metadata, unless the user maps them", async () => {
    const file = ["a.parquet", fixture("named-labels.parquet")];
    expect((await labelsOf(...file)).slice(0, 3)).toEqual(["negative", "neutral", "positive"]);
    expect((await labelsOf(...file, { labelMap: "0=neutral,neutral=skip" })).slice(0, 2)).toEqual([
      "neutral",
      "positive",
    ]);
  });

  it("may be missing or skipped", async () => {
    const csv = "text,label\na,pos\nb,\nc\nd,NA\ne,spam\nf,0";
    expect(await labelsOf("a.csv", csv, { labelMap: "spam=skip,0=neutral" })).toEqual(["positive", "neutral", 4]);
  });

  it("are never guessed from a number", async () => {
    const { message } = await labelsOf("a.txt", fixture("headerless-text-label.txt")).catch((error) => error);
    expect(message).toMatch(/line 1: "1" is not a label/);
    expect(message).not.toMatch(/\d=(pos|neg|neu)/);
  });
});
