// Seeded and quick. With FUZZ_MINUTES, each property runs that long from a new seed.
import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import Papa from "papaparse";
import { expect, it } from "vitest";
import { openRecords } from "../../../shared/records/open-records.ts";
import { unescaped } from "../../../shared/records/read/escapes.ts";
import { RecordReader } from "../../../shared/records/read/record-reader.ts";
import { damage, damaged } from "../../support/damage.ts";
import { inPieces, read } from "./read.ts";

const milliseconds = 60_000 * Number(process.env.FUZZ_MINUTES ?? 0);
const runs = milliseconds
  ? { numRuns: Infinity, interruptAfterTimeLimit: milliseconds, seed: Date.now() }
  : { numRuns: 300 };
const fuzz = (title, ...property) =>
  it(title, () => fc.assert(fc.asyncProperty(...property), runs), milliseconds + 60_000);

/** Every record's text, or null for a bad one or a notice. A refusal must name the file, and gives its message. */
async function recordsIn(name, content) {
  try {
    const { layout, chunks } = await openRecords(name, inPieces(content), {});
    const texts = [];
    for await (const chunk of chunks()) {
      const record = new RecordReader(layout, chunk);
      while (record.next()) texts.push(record.error ? null : record.text);
      texts.push(...Array(record.skipped.notices).fill(null));
      expect(texts).toHaveLength(chunk.after.records);
    }
    return texts;
  } catch (error) {
    expect(error).toMatchObject({ name: "InputError", message: expect.stringContaining(name) });
    return error.message;
  }
}

const textsOf = (...parts) =>
  fc.array(
    fc
      .string({ unit: fc.constantFrom("so good ", "é😍", ", ", "7", ...parts), minLength: 1 })
      .map((text) => `x${text}x`),
    { minLength: 2, maxLength: 30 },
  );
const withIds = (texts) => texts.map((text, at) => ({ id: at + 1, text, likes: at }));

fuzz(
  "a table is read as it was written",
  textsOf('"', '""', "\n", "\r\n", ";", "\t"),
  fc.constantFrom(",", ";", "\t"),
  fc.boolean(),
  async (texts, delimiter, quotes) => {
    // Lines of TSV that each look like a row are read as rows.
    fc.pre(delimiter !== "\t" || quotes || !texts.some((text) => /\n7.*\t/.test(text)));
    const table = Papa.unparse(withIds(texts), { delimiter, quotes, newline: "\n" });
    const found = await recordsIn(delimiter === "\t" ? "a.tsv" : "a.csv", table);
    if (typeof found === "string") expect(found).toMatch(/line \d+: A quoted cell runs on/);
    else expect(found).toEqual(texts);
  },
);

fuzz(
  "stray quotes lose no row of TSV",
  textsOf('"', " "),
  fc.func(fc.constantFrom("", '"')),
  async (texts, quoteOf) => {
    const lines = texts.map((text, at) => `${at}\t${quoteOf(at, 0)}${text}${quoteOf(at, 1)}`);
    const found = await recordsIn("a.tsv", ["id\ttext", ...lines].join("\n"));
    expect(found.filter((text) => text !== null)).toHaveLength(texts.length);
  },
);

const edit = fc.tuple(fc.nat(), fc.nat(), fc.constantFrom("", ...'"{}[],:\\x'), fc.nat(1));

fuzz(
  "a slip in one JSON record costs no other",
  textsOf('"', "\\", "{", "]", "\n"),
  edit,
  fc.boolean(),
  async (texts, [row, place, added, cut], isArray) => {
    const lines = withIds(["first", ...texts, "last"]).map((post) => JSON.stringify(post));
    const line = lines[1 + (row % texts.length)];
    lines[1 + (row % texts.length)] =
      line.slice(0, place % line.length) + added + line.slice((place % line.length) + cut);
    const found = await recordsIn("a.json", isArray ? `[${lines.join(",\n")}]` : lines.join("\n"));
    if (isArray && typeof found === "string") return void expect(found).toMatch(/line \d+/);
    const others = (all) => all.toSpliced(1 + (row % texts.length), 1);
    expect(others(found)).toEqual(others(["first", ...texts, "last"]).map(unescaped));
  },
);

const samples = ["inputs", "saved-files"].flatMap((folder) =>
  readdirSync(`test/fixtures/${folder}`)
    .filter((name) => !name.endsWith(".parquet"))
    .map((name) => [name, readFileSync(`test/fixtures/${folder}/${name}`)]),
);

fuzz(
  "a damaged file is read or refused, and its rows add up",
  fc.constantFrom(...samples),
  damage,
  async ([name, bytes], edits) => {
    await recordsIn(name, damaged(bytes, edits));
  },
);

it.each([
  ["a.csv", ",", ""],
  ["a.tsv", "\t", '9\tend"\tx'],
])("reads %s in linear time if each row closes a quote and opens another", async (name, mark, last) => {
  const sound = Array.from({ length: 200 }, (_, at) => [at, `what a good day it is ${at}`, "York"].join(mark));
  const chained = Array.from({ length: 100_000 }, (_, at) => [at, 'a 27"', '"so good'].join(mark));
  const lines = [["id", "text", "city"].join(mark), ...sound, ...chained, last].filter(Boolean);
  expect(await read(name, lines.join("\n"))).toHaveLength(lines.length - 1);
});
