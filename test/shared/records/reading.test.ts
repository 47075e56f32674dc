import { gzipSync } from "node:zlib";
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { LIMITS } from "../../../shared/limits.ts";
import { cutIntoChunks } from "../../../shared/records/read/chunks.ts";
import { inPieces, read, recordsOf } from "./read.ts";

describe("a file as people save it", () => {
  const expected = [
    { id: "1", text: "Le café, so good" },
    { id: "2", text: "don’t" },
  ];
  const csv = 'id,text\n1,"Le café, so good"\n2,don’t\n';

  it.each([
    ["clean.csv", csv],
    ["plain.txt", "Le café, so good\r\n\r\n  \ndon’t"],
    ["crlf.csv", csv.replaceAll("\n", "\r\n")],
    ["cr.csv", csv.replaceAll("\n", "\r")],
    ["cr.txt", "Le café, so good\r\rdon’t\r"],
    ["cr-utf16.tsv", Buffer.from("\ufefftext\rLe café, so good\r\ndon’t", "utf16le")],
    ["bom.csv", `\ufeff${csv}`],
    ["utf16.csv", Buffer.from(`\ufeff${csv}`, "utf16le")],
    ["zipped.CSV.GZ", gzipSync(csv)],
    ["semicolons.csv", "Posts, March;;\n;;\nID;Text ;Stars\n1;Le café, so good;4,5\n;;\n2;don’t;1"],
    ["tabs.tsv", "TWEET\tlikes\nLe café, so good\t3\ndon’t\t4\t\n"],
    ["quoted.tsv", '"id"\t"text"\n"1"\t"Le café, so good"\n"2"\t"don’t"\n'],
    ["sheet.txt", "id\ttext\n1\tLe café, so good\n2\tdon’t\n"],
    ["no-extension", csv],
    ["lines.jsonl", '{"id":1,"text":"Le caf\\u00e9, so good"}\n\n{"text":"don’t"}\n'],
  ])("reads as the clean one: %s", async (name, content) => {
    expect(await read(name, content)).toEqual(expected);
  });

  it("reads Windows-1252 unasked, and UTF-8 after any amount of ASCII", async () => {
    expect(await read("a.csv", Buffer.from(csv.replace("’", "\x92"), "latin1"))).toEqual(expected);
    expect((await read("a.txt", `${"plain words\n".repeat(40_000)}don’t`)).at(-1).text).toBe("don’t");
  });

  it("refuses only the damaged record of a UTF-8 file", async () => {
    const records = await read(
      "a.txt",
      Buffer.concat([Buffer.from("café 😍\n".repeat(9)), Buffer.of(0xe9, 0x20, 0x0a)]),
    );
    expect(records.slice(-2)).toMatchObject([{ text: "café 😍" }, { error: expect.stringMatching(/`encoding/) }]);
  });

  it.each([
    ["tabs.csv", 'id\ttext\n1\t"Le café, so good"\n2\tdon’t\n'],
    ["one-column.csv", 'text\n"Le café, so good"\ndon’t\n'],
    ["array.json", JSON.stringify(expected, null, 2)],
    ["strings.json", JSON.stringify(expected.map(({ text }) => text))],
    ["wrapped.json", JSON.stringify({ count: 2, tweets: expected.map(({ text }) => ({ text })) }, null, 1)],
    ["one-after-another", expected.map((post) => JSON.stringify(post, null, 1)).join("")],
  ])("reads as the clean one: %s", async (name, content) => {
    expect(await read(name, content)).toEqual(expected);
  });

  it("reads in the encoding that the user names", async () => {
    const bytes = Buffer.from(csv.replace("’", "\x92"), "latin1");
    expect(await read("a.csv", bytes, { encoding: "windows-1252" })).toEqual(expected);
  });
});

it("takes quotes in TSV, and inside a CSV cell, as ordinary characters", async () => {
  const texts = async (...args) => (await read(...args)).map(({ text }) => text);
  expect(await texts("a.tsv", 'id\ttext\n1\t"never closed\n2\t"Best" ever\n')).toEqual([
    '"never closed',
    '"Best" ever',
  ]);
  expect(await texts("a.csv", 'id,text\n1,a 12" pizza\n2,a 9" one\n')).toEqual(['a 12" pizza', 'a 9" one']);
});

it("reads TSV that a spreadsheet quoted, and cells padded with NUL", async () => {
  expect(await read("a.tsv", 'id\ttext\n1\t"""Best"" ever,\nreally"\n2\tok\0\0\n')).toEqual([
    { id: "1", text: '"Best" ever,\nreally' },
    { id: "2", text: "ok\0\0" },
  ]);
});

it("takes a first line of plain text for a post, whatever its words", async () => {
  expect(await read("a.txt", "text\nme\n")).toHaveLength(2);
  expect(await read("a.txt", "hello, text, goodbye\nme\n")).toHaveLength(2);
});

it("reads on past a stray NUL", async () => {
  expect((await read("a.txt", "cut\0short\nfine\n")).map(({ text }) => text)).toEqual(["cut\0short", "fine"]);
});

it("reads a record that is nested to any depth", async () => {
  const deep = `${"[".repeat(99_999)}${"]".repeat(99_999)}`;
  const line = `{"text":"ok","id":${deep},"full":${deep}}`;
  expect(await read("a.jsonl", line)).toMatchObject([{ text: "ok" }]);
  expect(await read("a.json", `{"data":[${line},{"text":"fine"}]}`)).toMatchObject([
    { error: expect.any(String) },
    { text: "fine" },
  ]);
});

it("keeps every digit of a 64-bit id", async () => {
  const line = '{"id":1700000000000000123,"text":"a \\"1700000000000000999\\" b","x":1.5e3}';
  expect(await read("a.jsonl", line)).toEqual([{ id: "1700000000000000123", text: 'a "1700000000000000999" b' }]);
});

it.each([
  ["a.csv", 'id,text\n1,ok\n2,"never closed\n3,"fine"\n', /a.csv, line 3: A quoted cell is not closed/],
  ["a.csv", "id,text\n1,ok\n2,too,many\n3,fine\n", /line 3: The row has 3 cells, but the header has 2/],
  ["a.tsv", "id\ttext\n1\tok\n2\n3\tfine\n", /line 3: The row has 1 cell/],
  ["a.jsonl", '{"text":"ok"}\n{"text":"cut\n{"text":"fine"}', /line 2: The line is not a JSON object/],
  ["a.jsonl", '{"text":"ok"}\n{"text":null}\n{"text":"fine"}', /line 2: The record has no text/],
  ["a.json", '[{"text":"ok"},\n{"text":oops},{"text":"fine"}]', /a.json, record 2: The line is not a JSON object/],
  ["a.txt", `ok\n${"a".repeat(LIMITS.textBytes + 1)}\nfine`, /line 2: The text is longer than the limit/],
  ["a.txt", `ok\n${"a".repeat(2 * LIMITS.recordBytes)}\nfine`, /line 2: The record is longer than the limit/],
])("puts an error in a bad record's place, and goes on (%#)", async (name, content, message) => {
  expect(await read(name, content)).toEqual([
    { id: "1", text: "ok" },
    { id: "2", error: expect.stringMatching(message) },
    { id: "3", text: "fine" },
  ]);
});

it.each([
  ["a.csv", "when,who\n1,2\n", {}, /no text column. Its columns are "when", "who".*`textColumn/],
  ["a.csv", "tweet,body\na,b\n", {}, /more than one likely text column: "tweet", "body"/],
  ["a.csv", "id,text\n1,2\n", { idColumn: "key" }, /no column "key"/],
  ["a.txt", "so good\n", { by: "city" }, /plain text.*no column "city". Leave that option out/],
  ["a.png", Buffer.of(137, 80, 78, 71, 0, 0, 0, 13, 73, 0, 1), {}, /not text/],
  ["a.txt.gz", gzipSync("some text\n".repeat(99)).subarray(0, 30), {}, /damaged or cut short/],
  ["a.txt", "text", { encoding: "klingon" }, /"klingon" is not an encoding/],
])("names what is wrong with a whole file (%#)", async (name, content, options, message) => {
  await expect(read(name, content, options)).rejects.toThrow(message);
});

describe("CSV cut into chunks anywhere", () => {
  const layout = { name: "a.csv", format: "csv", delimiter: ",", columns: ["id", "text"], id: 0, text: 1, label: -1 };
  const awkward = fc.string({ unit: fc.constantFrom(...'aé😍 ,""\n\n\r'), maxLength: 30 });
  const readCut = (csv, size) => recordsOf(layout, cutIntoChunks(inPieces(csv, size), layout, undefined, size));

  it("gives back what a CSV library wrote", async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(awkward), fc.integer({ min: 1, max: 40 }), async (texts, size) => {
        const rows = texts.map((text, index) => ({ id: `r${index}`, text }));
        expect(await readCut(rows.length > 0 ? Papa.unparse(rows, { header: false }) : "", size)).toEqual(rows);
      }),
    );
  });

  it("gives the same records and errors even when it is malformed", async () => {
    await fc.assert(
      fc.asyncProperty(awkward, fc.integer({ min: 1, max: 9 }), async (csv, size) => {
        expect(await readCut(csv, size)).toEqual(await readCut(csv, 1000));
      }),
      { numRuns: 2000 },
    );
  });
});
