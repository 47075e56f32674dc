import { gzipSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, it, vi } from "vitest";
import { openStored } from "../../lexicon-jobs/open-stored.ts";
import { inPieces, recordsOf } from "../shared/records/read.ts";

/** A store of one file, which notes how it is read. */
function storeOf(content, { isPipe = false } = {}) {
  const bytes = Buffer.from(content);
  const store = {
    ranges: [],
    open: 0,
    bytesRead: 0,
    size: async () => (isPipe ? undefined : bytes.length),
    async *read(_, range) {
      if (range) store.ranges.push(range);
      store.open++;
      try {
        for await (const piece of inPieces(bytes.subarray(range?.start, range?.end))) {
          store.bytesRead += piece.length;
          yield piece;
        }
      } finally {
        store.open--;
      }
    },
  };
  return store;
}

async function textsIn(store) {
  const { layout, chunks } = await openStored(store, "a.parquet", {});
  return (await recordsOf(layout, chunks())).map(({ text }) => text);
}

describe("Parquet", () => {
  const texts = Array.from({ length: 4001 }, (_, row) => `${row} ${"x".repeat(10_000)}`);
  const columnData = [
    { name: "text", data: texts },
    { name: "user", data: texts.map((_, row) => ({ row })), type: "JSON" },
  ];
  const fileOf = (rowGroupSize) => parquetWriteBuffer({ columnData, rowGroupSize, codec: "UNCOMPRESSED" });
  const small = fileOf(20);

  it.each([
    ["many small row groups", small],
    ["one row group that is decoded in batches", fileOf(texts.length)],
  ])("gives every row of %s, in a few reads", async (_, file) => {
    const store = storeOf(file);
    expect((await textsIn(store)).join() === texts.join()).toBe(true);
    expect(store.ranges.length).toBeLessThan(10);
    expect(store.bytesRead).toBeLessThan(1.1 * file.byteLength);
    expect(store.open).toBe(0);
  });

  it("reads no further than its reader has come", async () => {
    const store = storeOf(small);
    await openStored(store, "a.parquet", {});
    expect(store.bytesRead).toBeLessThan(small.byteLength / 4);
  });

  it("reads a pipe without ranges", async () => {
    const store = storeOf(small, { isPipe: true });
    expect((await textsIn(store)).join() === texts.join()).toBe(true);
    expect(store.ranges).toEqual([]);
  });

  it("blames the file if it is cut short, and not if a read fails", async () => {
    await expect(textsIn(storeOf(small.slice(0, -9)))).rejects.toThrow("a.parquet is not a whole Parquet file");
    const [store, dropped] = [storeOf(small), new Error("aborted")];
    const read = (key, range) => {
      if (store.ranges.length === 3) throw dropped;
      return store.read(key, range);
    };
    await expect(textsIn({ ...store, read })).rejects.toBe(dropped);
  });
});

const MORE = "so good\n".repeat(1_000_000);

it.each([
  ["an unknown encoding", "a.txt", MORE, { encoding: "klingon" }, /not an encoding/],
  ["the same in gzip", "a.txt.gz", gzipSync(MORE, { level: 0 }), { encoding: "klingon" }, /not an encoding/],
  ["JSON that lacks a brace", "a.json", `[{"text":"a",{"text":"b"},\n${MORE}`, {}, /line 1.*lacks a bracket/],
  ["a missing column", "a.csv", `text\n${MORE}`, { textColumn: "body" }, /body/],
])("closes a file that it refuses for %s", async (_, name, content, options, cause) => {
  const store = storeOf(content);
  await expect(openStored(store, name, options)).rejects.toThrow(cause);
  await vi.waitFor(() => expect(store.open).toBe(0));
});
