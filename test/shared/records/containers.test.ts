import { readFileSync } from "node:fs";
import { crc32, deflateRawSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, it, vi } from "vitest";
import { LIMITS } from "../../../shared/limits.ts";
import { asStrings } from "../../../shared/records/containers/content.ts";
import { unwrap } from "../../../shared/records/containers/unwrap.ts";
import { read as readRecords } from "./read.ts";

const fixture = (name) =>
  readFileSync(`test/fixtures/${/^(named|reddit)/.test(name) ? "saved-files" : "containers"}/${name}`);
const BY_HEADER = { rank: (rows) => (rows.flat().includes("text") ? 2 : Number(rows.flat().includes("body"))) };

/** A file that notes how it is read. */
function fileOf(content, pieceSize = 65_536) {
  const bytes = Buffer.from(content);
  const file = {
    size: bytes.length,
    reads: 0,
    open: 0,
    async *read(start = 0, end = bytes.length) {
      file.reads++;
      file.open++;
      try {
        for (let at = start; at < end; at += pieceSize) yield bytes.subarray(at, Math.min(at + pieceSize, end));
      } finally {
        file.open--;
      }
    },
  };
  return file;
}

async function contentOf(file, { name = "a.bin", sheet = undefined, isPipe = false } = {}) {
  const content = await unwrap(name, file.read(), { ...BY_HEADER, sheet }, isPipe ? undefined : file);
  const parts = [];
  for await (const part of content.rows ?? content.bytes) parts.push(part);
  return content.rows
    ? { ...content, rows: asStrings(parts.flat()) }
    : { ...content, text: Buffer.concat(parts).toString() };
}

const read = (content, options) => contentOf(fileOf(content), options);

function zipOf(files, { flags = 0, method = 8 } = {}) {
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const [locals, directory] = [[], []];
  for (const [path, content] of Object.entries(files)) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(content)];
    const data = method ? deflateRawSync(bytes) : bytes;
    const fields = words(flags | (method << 16), 0, crc32(bytes), data.length, bytes.length, name.length);
    const offset = words(Buffer.concat(locals).length);
    directory.push(Buffer.from("PK\x01\x02\x14\0\x14\0"), fields, Buffer.alloc(10), offset, name);
    locals.push(Buffer.from("PK\x03\x04\x14\0"), fields, name, data);
  }
  const [body, index] = [Buffer.concat(locals), Buffer.concat(directory)];
  const end = words(0x06054b50, 0, Object.keys(files).length * 0x10001, index.length, body.length);
  return Buffer.concat([body, index, end, Buffer.alloc(2)]);
}

function partsOf(sheets, properties = "") {
  const each = (write) => Object.keys(sheets).map(write).join("");
  return {
    "xl/workbook.xml": `<workbook>${properties}<sheets>${each((name, at) => `<sheet name="${name}" r:id="r${at}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, at) => `<Relationship Id="r${at}" Target="${at}.xml"/>`)}</Relationships>`,
    "xl/sharedStrings.xml": `<sst><si><t>a &amp; b &#128078;</t></si><si/>
      <si><r><t>so </t></r> <r><t>good_x000D__x005F_x0041_</t></r><rPh><t>ソー</t></rPh></si></sst>`,
    "xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="yyyy\\-mm"/>
      <numFmt numFmtId="165" formatCode="[Red]0 &quot;days&quot;"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
      <cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(
      Object.values(sheets).map((rows, at) => [
        `xl/${at}.xml`,
        `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
      ]),
    ),
  };
}

const workbookOf = (sheets, properties) => zipOf(partsOf(sheets, properties));
const rowOf = (text) => `<row><c t="inlineStr"><is><t>${text}</t></is></c></row>`;
const POSTS = Array.from({ length: 500 }, (_, at) => `post ${at} is good\n`).join("");

describe("plain bytes", () => {
  it.each([
    "",
    "BZh9 is my name\n",
    "PAR1 was easy\n",
    "PK\n",
    "%PDF-1.4 is old\n",
    "ARROW1\n",
    `${"m".repeat(257)}ustard`,
  ])("leaves %j as it is", async (text) =>
    expect(await read(text)).toMatchObject({ text, innerName: "a.bin", isOwn: true }),
  );

  it("waits for no more than a line", async () => {
    async function* live() {
      yield Buffer.from("hi\n");
      await new Promise(() => {});
    }
    expect(await unwrap("-", live(), BY_HEADER)).toMatchObject({ isOwn: true });
  });
});

describe("compression", () => {
  const [long, skippable] = [fixture("long.zst"), Buffer.from("502a4d1802000000ffff", "hex")];

  it.each([1, 7, 65_536])("reads zstd frames with a 2 GB window in pieces of %i", async (size) => {
    const file = fileOf(Buffer.concat([skippable, long, skippable, long]), size);
    const expected = { text: POSTS + POSTS, innerName: "a.txt", isOwn: false };
    expect(await contentOf(file, { name: "a.txt.zst" })).toMatchObject(expected);
  });

  it("does not touch the window of a small Reddit dump", async () => {
    const before = process.memoryUsage.rss();
    expect((await read(fixture("reddit-comments.zst"))).text).toContain('"body"');
    expect(process.memoryUsage.rss() - before).toBeLessThan(200e6);
  });

  it.each([
    ["zstd", long],
    ["gzip", gzipSync(POSTS)],
  ])("refuses %s that is cut or changed", async (_, whole) => {
    for (const length of [4, 6, 99, whole.length - 4, whole.length - 1])
      await expect(read(whole.subarray(0, length))).rejects.toThrow("a.bin is damaged or cut short");
    await expect(read(whole.with(whole.length - 1, 1))).rejects.toThrow("a.bin is damaged");
  });

  it("opens containers in containers, but not without end", async () => {
    const zip = zipOf({ "in/": "", "in/a.csv.gz": gzipSync(POSTS), "__MACOSX/in/a": "x", "in/.DS_Store": "x" });
    expect(await read(zip)).toMatchObject({ text: POSTS, innerName: "in/a.csv", isOwn: false });
    expect((await read(gzipSync(workbookOf({ A: rowOf("hi") })))).rows).toEqual([["hi"]]);
    expect((await read(gzipSync(fixture("nested.parquet")))).rows).toHaveLength(3);
    await expect(read(gzipSync(gzipSync(gzipSync(zip))))).rejects.toThrow("packed too many times");
  });

  it("reads zip64", async () => expect((await read(fixture("zip64.zip"))).text).toBe("so good\n".repeat(20)));

  it.each([
    [/bzip2.*\.bz2/, fixture("reddit-comments.bz2")],
    [/xz -d/, Buffer.from("\xfd7zXZ\0\0", "latin1")],
    [/tar archive/, gzipSync(`${"posts.csv".padEnd(257, "\0")}ustar\x0000`)],
    [/\.ods/, zipOf({ mimetype: "application/vnd.oasis.opendocument.spreadsheet" }, { method: 0 })],
    [/SQLite/, "SQLite format 3\0"],
    [/PDF/, "%PDF-1.7\n"],
    [/2 files: "a.csv", "b.csv"/, zipOf({ "a.csv": "a", "b.csv": "b" })],
    [/no file/, zipOf({})],
    [/encrypted/, zipOf({ "a.csv": "a" }, { flags: 1 })],
    [/other than Deflate/, zipOf({ "a.csv": "a" }, { method: 12 })],
    [/checksum/, zipOf({ "a.csv": POSTS }, { method: 0 }).with(99, 0)],
  ])("refuses with %s", async (message, content) => {
    const file = fileOf(content);
    await expect(contentOf(file)).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringMatching(message),
    });
    expect(file.open).toBe(0);
  });
});

describe("Excel", () => {
  const CELLS = `<row><c t="s"><v>0</v></c><c t="s"><v>2</v></c><c t="b"><v>1</v></c>
    <c r="E1"><v>1700000000000000123</v></c><x:c t="str"><x:f>A1</x:f><x:v><![CDATA[&amp;]]></x:v></x:c><c s="1"/></row>
    <row><c t="s"><v>1</v></c><c t="e"><v>#N/A</v></c></row>
    <row><c s="1"><v>45352.395833333336</v></c><c s="2"><v>45352</v></c><c s="3"><v>7</v></c></row>`;

  it("reads each kind of cell, and no empty row", async () => {
    expect((await read(workbookOf({ A: CELLS }))).rows).toEqual([
      ["a & b 👎", "so good\r_x0041_", "true", "", "1700000000000000123", "&amp;"],
      ["2024-03-01T09:30:00", "2024-03-01T00:00:00", "7"],
    ]);
  });

  it("takes off the apostrophe that kept a mention from being run, and no other", async () => {
    const book = workbookOf({ A: ["'@ann hi", "'tis fine", "'=1"].map(rowOf).join("") });
    expect((await read(book)).rows).toEqual([["@ann hi"], ["'tis fine"], ["'=1"]]);
  });

  it("counts days from 1904 if the workbook does", async () => {
    const book = workbookOf({ A: '<row><c s="1"><v>43890</v></c></row>' }, '<workbookPr date1904="1"/>');
    expect((await read(book)).rows).toEqual([["2024-03-01T00:00:00"]]);
  });

  it("brings a stray cell near", async () => {
    const { rows } = await read(workbookOf({ A: `${rowOf("text")}<row><c r="XFD1048576"><v>1</v></c></row>` }));
    expect(rows).toEqual([["text"], [...Array(256).fill(""), "1"]]);
  });

  it("takes the named sheet, or the surest, or the largest", async () => {
    const sheets = { Notes: rowOf("a long note"), Maybe: rowOf("body"), Posts: rowOf("text") };
    expect((await read(workbookOf(sheets))).rows).toEqual([["text"]]);
    expect((await read(workbookOf(sheets), { sheet: "MAYBE" })).rows).toEqual([["body"]]);
    expect((await read(workbookOf({ A: rowOf("a"), B: rowOf("longer") }))).rows).toEqual([["longer"]]);
    await expect(read(workbookOf(sheets), { sheet: "x" })).rejects.toThrow('"Notes", "Maybe", "Posts"');
    await expect(read(workbookOf({ ...sheets, More: rowOf("text") }))).rejects.toThrow('one sheet: "Posts", "More".');
  });

  it.each([
    ["a tag left open", "<row><c><v>1</v></row>"],
    ["a missing string", '<row><c t="s"><v>9</v></c></row>'],
    ["an endless cell", rowOf("x".repeat(9_000_000))],
  ])("refuses %s", (_, rows) => expect(read(workbookOf({ A: rows }))).rejects.toThrow("not a whole Excel workbook"));
});

describe("Parquet", () => {
  it("keeps bytes that are not UTF-8 from ending a cell or a row", async () => {
    const data = [Uint8Array.of(0x61, 0xff, 0x62, 0xfe), Buffer.from("né")];
    const file = parquetWriteBuffer({ columnData: [{ name: "text", data, type: "BYTE_ARRAY" }] });
    expect((await readRecords("a.parquet", file)).map(({ text }) => text)).toEqual(["a\ufffdb\ufffd", "né"]);
  });

  it("writes cells as text, and nested ones as JSON", async () => {
    expect((await read(fixture("nested.parquet"))).rows).toEqual([
      ["user", "text", "at", "ok"],
      ['{"id":"1152921504606846976","tags":["a","b"]}', "so good", "2024-03-01T09:30:00.000Z", "true"],
      ["", "", "", "false"],
    ]);
  });

  it("names Hugging Face's classes", async () => {
    const { classNames } = await read(fixture("named-labels.parquet"));
    expect([...classNames]).toEqual([["label", ["negative", "neutral", "positive"]]]);
  });

  it("batches repeated texts by their real length", async () => {
    const sizes = [];
    for await (const rows of (await unwrap("a", fileOf(fixture("repeated.parquet")).read(), BY_HEADER)).rows)
      sizes.push(rows.length);
    expect(sizes).toEqual(Array(3001).fill(1));
  });

  it("reads many row groups in a few reads", async () => {
    const data = POSTS.split("\n");
    const file = fileOf(parquetWriteBuffer({ columnData: [{ name: "text", data }], rowGroupSize: 5 }));
    expect((await contentOf(file)).rows.flat()).toEqual(["text", ...data]);
    expect(file.reads).toBeLessThan(4);
  });

  it("refuses a pipe that passes the limit, and closes it", async () => {
    const [file, limit] = [fileOf(fixture("nested.parquet"), 100), LIMITS.wholeFileBytes];
    LIMITS.wholeFileBytes = 400;
    const outcome = await contentOf(file, { isPipe: true }).catch((error) => error);
    LIMITS.wholeFileBytes = limit;
    expect([outcome.message, file.open]).toEqual([expect.stringContaining("limit of 400 bytes"), 0]);
  });
});

const MANY = Array.from({ length: 60_000 }, (_, at) => `post ${Math.imul(at, 2654435761)}`);

describe.each([
  ["gzip", gzipSync(MANY.join("\n"), { level: 0 })],
  ["zstd", Buffer.concat(Array(200).fill(fixture("long.zst")))],
  ["a zip", zipOf({ "a.txt": MANY.join("\n") })],
  ["a workbook", workbookOf({ A: MANY.map(rowOf).join("") })],
  ["Parquet", parquetWriteBuffer({ columnData: [{ name: "text", data: MANY }] })],
])("the source of %s", (_, content) => {
  it("is released by a reader that stops early", async () => {
    const file = fileOf(content, 1000);
    const { rows, bytes } = await unwrap("a", file.read(), BY_HEADER, file);
    for await (const _part of rows ?? bytes) break;
    await vi.waitFor(() => expect(file.open).toBe(0));
  });

  it("is not blamed on the file when it fails", async () => {
    const [file, dropped] = [fileOf(content, 1000), new Error("aborted")];
    let pieces = 0;
    async function* counted(start, end) {
      for await (const piece of file.read(start, end)) {
        if (--pieces === 0) throw dropped;
        yield piece;
      }
    }
    await contentOf({ ...file, read: counted });
    for (const failing of [1, 2, Math.floor(-pieces / 2), -pieces]) {
      pieces = failing;
      await expect(contentOf({ ...file, read: counted })).rejects.toBe(dropped);
    }
  });
});

describe("damage", () => {
  const runs = { seed: Number(process.env.FUZZ_SEED ?? 13), numRuns: Number(process.env.FUZZ_RUNS ?? 150) };
  const bytes = fc.array(fc.oneof(fc.constantFrom(...Buffer.from('<>/"&;9\0')), fc.nat(255)), { maxLength: 4 });
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(2 ** 30)), fc.nat(4), bytes), { minLength: 1, maxLength: 3 });
  /** Bytes are written over, and some more are cut out. */
  const damaged = (original, changes) =>
    changes.reduce((whole, [place, cut, added]) => {
      const at = place % whole.length;
      const rest = whole.subarray(at + (cut === 4 ? cut : added.length));
      return Buffer.concat([whole.subarray(0, at), Buffer.from(added), rest]);
    }, Buffer.from(original));
  const parts = partsOf({ A: `${rowOf("text")}<row><c r="B2" t="s"><v>2</v></c><c s="1"><v>45352</v></c></row>` });

  it.each([
    ...["long.zst", "zip64.zip", "nested.parquet", "../inputs/pyarrow.parquet", "../inputs/openpyxl.xlsx"].map(
      (name) => [name, (changes) => damaged(fixture(name), changes)],
    ),
    ...Object.keys(parts).map((path) => [
      path,
      (changes) => zipOf({ ...parts, [path]: damaged(parts[path], changes) }),
    ]),
  ])("to %s is read, or refused by the file's name", (_, make) =>
    fc.assert(
      fc.asyncProperty(edits, async (changes) => {
        const outcome = await read(make(changes)).catch((error) => error);
        if (outcome instanceof Error)
          expect(outcome).toMatchObject({ name: "InputError", message: expect.stringContaining("a.bin") });
        else expect((outcome.rows ?? []).flat().every((cell) => typeof cell === "string")).toBe(true);
      }),
      runs,
    ),
  );
});
