import fc from "fast-check";
import { expect, it } from "vitest";
import { collect } from "../../lexicon-jobs/in-order.ts";
import { splitIntoShards } from "../../lexicon-jobs/shards.ts";

it("cuts after the next line break, wherever in a line or a character a shard's size runs out", async () => {
  const texts = fc.string({ unit: fc.constantFrom("a", "é", "😍", "\r\n", "\n"), maxLength: 60, size: "max" });
  const property = fc.asyncProperty(texts, fc.integer({ min: 1, max: 20 }), async (text, shardBytes) => {
    const bytes = Buffer.from(text);
    const store = { size: async () => bytes.length, read: (_, { start, end }) => [bytes.subarray(start, end)] };
    const shards = await collect(
      splitIntoShards(store, "file", { layout: { format: "text" }, splittableFrom: 0, close() {} }, "", shardBytes),
    );
    const pieces = shards.map(({ start, end }) => bytes.toString("utf8", start, end));
    expect(pieces.join("")).toBe(text);
    expect(pieces.slice(0, -1).filter((piece) => !piece.endsWith("\n"))).toEqual([]);
    const lastLineStarts = pieces.map((piece) => Buffer.from(piece).subarray(0, -1).lastIndexOf("\n") + 1);
    expect(lastLineStarts.filter((start) => start >= shardBytes)).toEqual([]);
  });
  await fc.assert(property);
});

it("does not cut TSV inside a quoted cell", async () => {
  const rows = Array.from({ length: 300 }, (_, id) => `${id}\t${id % 3 === 0 ? '"one\ntwo\n\nthree"' : "fine"}\tx\n`);
  const bytes = Buffer.from(rows.join(""));
  const store = { size: async () => bytes.length, read: (_, { start, end }) => [bytes.subarray(start, end)] };
  const layout = { format: "tsv", delimiter: "\t", columns: ["id", "text", "note"] };
  const shards = await collect(splitIntoShards(store, "file", { layout, splittableFrom: 0, close() {} }, "", 37));
  const pieces = shards.map(({ start, end }) => bytes.toString("utf8", start, end));
  expect(pieces.join("")).toBe(rows.join(""));
  expect(pieces.length).toBeGreaterThan(50);
  expect(pieces.filter((piece) => !/^\d+\t/.test(piece))).toEqual([]);
});
