import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, it } from "vitest";
import { readExamples } from "../../../shared/records/examples.ts";
import { openRecords } from "../../../shared/records/open-records.ts";
import { unescaped } from "../../../shared/records/read/escapes.ts";
import { RecordReader } from "../../../shared/records/read/record-reader.ts";
import { inPieces, read } from "./read.ts";

const fixture = (name) => readFileSync(`test/fixtures/inputs/${name}`);
const asLines = (...records) => records.map((record) => JSON.stringify(record)).join("\n");

it.each(Object.entries(JSON.parse(fixture("expected.json"))))("reads %s by its content alone", async (name, posts) => {
  const expected = posts.map(({ id, text, error }) => ({
    id: id ?? expect.any(String),
    ...(error ? { error: expect.any(String) } : { text }),
  }));
  expect(await read(name, fixture(name))).toEqual(expected);
  expect(await read(`${name}.gz`, gzipSync(fixture(name)), {}, 7)).toEqual(expected);
  if (!name.startsWith("spreadsheet-semi")) expect(await read("standard input", fixture(name))).toEqual(expected);
});

it.each([
  ["api-v1-stream.jsonl", 2],
  ["api-v2-pages.jsonl", 1],
  ["bluesky-jetstream.jsonl", 2],
])("counts the notices of %s", async (name, notices) => {
  const { layout, chunks } = await openRecords(name, inPieces(fixture(name)), {});
  const { value: chunk } = await chunks()[Symbol.asyncIterator]().next();
  const record = new RecordReader(layout, chunk);
  while (record.next());
  expect(record.skipped).toEqual({ count: 0, notices });
});

const status = { id: "7", spoiler_text: "", content: "<p>a &lt;3<br />b</p><p>c</p>" };
const tweet = { id_str: "7", full_text: "a &lt;3\nb\n\nc" };
const skeet = { uri: "7", cid: "x", record: { $type: "app.bsky.feed.post", text: "a <3\nb\n\nc" } };

it.each([
  ["a version 1.1 search page", asLines({ statuses: [tweet], search_metadata: {} })],
  ["an array of pages", JSON.stringify([{ data: [{ id: "7", text: tweet.full_text }], meta: { result_count: 1 } }])],
  ["an older archive", `window.YTD.tweet.part0 = ${JSON.stringify([tweet])};`],
  [
    "a retweet from snscrape",
    asLines({ id: 7, rawContent: "RT…", renderedContent: "", retweetedTweet: { rawContent: tweet.full_text } }),
  ],
  ["twint's JSON", asLines({ id: 7, tweet: skeet.record.text, retweet: false })],
  ["a stream that opens with notices", asLines(...Array(300).fill({ limit: { track: 1 } }), { id: 7, ...tweet })],
  ["a Bluesky feed", asLines({ feed: [{ post: skeet }], cursor: "x" })],
  ["a Bluesky search", asLines({ posts: [skeet] })],
  [
    "Mastodon's stream",
    asLines({ event: "delete", payload: "1" }, { event: "update", payload: JSON.stringify(status) }),
  ],
  [
    "Mastodon's archive",
    asLines({
      orderedItems: [
        { type: "Create", actor: "a", object: status },
        { type: "Announce", actor: "a", object: "b" },
      ],
    }),
  ],
])("reads %s", async (_, content) => {
  expect(await read("export", content)).toEqual([{ id: "7", text: "a <3\nb\n\nc" }]);
});

it("takes a record with a text of its own for a post, whatever it lists", async () => {
  const content = asLines({ id: 1, body: "this", comments: [{ text: "not this" }] });
  expect(await read("a.jsonl", content)).toEqual([{ id: "1", text: "this" }]);
});

it("follows a path into a record, and into what its page lists apart", async () => {
  const first = async (name, options) => (await read(name, fixture(name), options))[0];
  expect(await first("api-v1-stream.jsonl", { by: "user.location" })).toMatchObject({ group: "Leeds" });
  expect(await first("api-v2-pages.jsonl", { by: "author.username" })).toMatchObject({ group: "sample_a" });
  expect(await first("bluesky-jetstream.jsonl", { by: "langs" })).toMatchObject({ group: "en" });
  expect((await first("archive-tweets.js", { textColumn: "full_text" })).text).toMatch(/bakery/);
});

it("reads Sentiment140's own files, which have no header", async () => {
  const csv = [0, 2, 4]
    .map((label) => `"${label}","1","Mon Apr 06 22:19:45 PDT 2009","NO_QUERY","a","so, so"`)
    .join("\n");
  const { examples } = await readExamples(await openRecords("a.csv", inPieces(csv), {}), {});
  expect(examples).toEqual(["negative", "neutral", "positive"].map((label) => ({ label, text: "so, so" })));
});

it.each(["pyarrow.parquet", "openpyxl.xlsx"])("reads %s verbatim", async (name) => {
  expect(await read(name, fixture(name), { time: "created_at" })).toEqual(
    ['The new bakery is wonderful, "really"\nI mean it', "'=1+1 isn’t good 👎🏿", "@sample_a the 7:15 train"].map(
      (text, at) => ({
        id: `170000000000000012${3 + at}`,
        text,
        time: expect.stringContaining(`2024-03-0${at + 1}T09:30:00`),
      }),
    ),
  );
  await expect(read(name, fixture(name).subarray(0, -99))).rejects.toThrow(/not a whole/);
});

it("lists a workbook's sheets when the named one is not there", async () => {
  await expect(read("a.xlsx", fixture("openpyxl.xlsx"), { sheet: "x" })).rejects.toThrow(/"Notes", "Posts"/);
});

it("shows where an array was cut off", async () => {
  for (const end of ["", ",", ',{"text":"cu']) {
    expect(await read("a.json", `[{"text":"ok"}${end}`)).toMatchObject([{ text: "ok" }, { error: expect.any(String) }]);
  }
});

it("reads any array as JSON.parse does, however it is laid out and delivered", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a"\\,[]{}\n😍', '": 12345678901234567,') });
  const posts = fc.array(fc.record({ text, more: fc.jsonValue({ maxDepth: 2 }) }), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(posts, fc.nat(2), async (posts, indent) => {
      const records = await read("a.json.gz", gzipSync(JSON.stringify(posts, null, indent)));
      expect(records.map(({ text }) => text)).toEqual(posts.map(({ text }) => unescaped(text)));
    }),
    { numRuns: 100 },
  );
});

it("undoes each kind of escape wherever it lies among plain lines", async () => {
  const saved = [
    "a\\nb",
    "x<br>y",
    "&amp;amp;",
    "&lt;b&gt;x&lt;/b&gt;",
    "cafÃ©",
    "Â£5",
    "itâ€™s",
    "ðŸ˜€",
    "Ð´Ð°",
    "Ø§Ø¨",
  ]
    .concat("it‚Äôs", "\uf8ffüòÄ")
    .flatMap((text) =>
      Array.from({ length: 33 }, (_, length) => `${"é".repeat(length % 2)}${"o".repeat(length)} ${text}`),
    );
  expect(saved.filter((text) => unescaped(text) === text)).toEqual([]);
  const lines = saved.flatMap((text) => [text, "a plain line"]);
  const records = await read("a.txt", lines.join("\n"));
  expect(records.map(({ text }) => text)).toEqual(lines.map(unescaped));
});
