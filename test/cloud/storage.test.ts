import { HeadObjectCommand } from "@aws-sdk/client-s3";
import { parquetWriteBuffer } from "hyparquet-writer";
import { afterEach, describe, expect, it, vi } from "vitest";
import { mapAll } from "../../lexicon-jobs/in-order.ts";
import { publishTable } from "../../lexicon-jobs/lexicon/publish.ts";
import { partKey } from "../../lexicon-jobs/lexicon/reduce.ts";
import { PARTITIONS } from "../../shared/lexicon/occurrences.ts";
import { jsonLines } from "../support/files.ts";
import { asTsv, inventPosts } from "../support/posts.ts";
import { useStack } from "./stack.ts";

const stack = useStack();
afterEach(() => (stack.watchRequests = undefined));

const typeOf = async (Key) =>
  (await stack.bucket.client.send(new HeadObjectCommand({ Bucket: stack.bucket.name, Key }))).ContentType;

describe("a new bucket", () => {
  it("processes every upload, with its settings, though S3 at first answers 404", async () => {
    const hidden = [
      "GET inbox/got.txt",
      "HEAD inbox/headed.txt",
      "HEAD inbox/set/settings.json",
      "GET corpora/new/a.tsv",
    ];
    // Enough to fail the step that first meets them.
    const left = new Map(hidden.map((request) => [request, 4]));
    stack.watchRequests = ({ method, params }) => {
      const request = `${method} ${params["*"]}`;
      if (!left.get(request)) return;
      left.set(request, left.get(request) - 1);
      params["*"] += ".hidden";
    };
    await stack.put("inbox/set/settings.json", '{"output": "csv"}');
    await mapAll(["got.txt", "headed.txt", "set/a.txt"], (name) => stack.put(`inbox/${name}`, "so good\n"));
    await stack.put("corpora/new/a.tsv", asTsv(inventPosts(200, 1, ["positive", "negative"])));
    const subjects = ["inbox/got.txt", "inbox/headed.txt", "inbox/set/a.txt", "corpora/new/"];
    expect(await mapAll(subjects, stack.lastJob)).toMatchObject([
      { state: "succeeded", output: "annotated/got.txt.jsonl" },
      { state: "succeeded", output: "annotated/headed.txt.jsonl" },
      { state: "succeeded", output: "annotated/set/a.txt.csv" },
      { state: "succeeded", counts: { files: 1 } },
    ]);
    expect([...left.values()]).toEqual([0, 0, 0, 0]);
  });
});

describe("content types", () => {
  it("are set on what a job writes", async () => {
    await stack.put("inbox/typed.txt", "so good\n");
    const { id } = await stack.lastJob("inbox/typed.txt");
    const keys = ["report.html", "jsonl", "summary.csv"].map((end) => `annotated/typed.txt.${end}`);
    expect(await mapAll([...keys, `jobs/${id}.json`], typeOf)).toEqual([
      "text/html; charset=utf-8",
      "application/x-ndjson; charset=utf-8",
      "text/csv; charset=utf-8",
      "application/json; charset=utf-8",
    ]);
  });

  it("are set by every kind of write", async () => {
    const { bucket } = stack;
    const large = Buffer.alloc(12 * 2 ** 20);
    await bucket.put("scratch/whole.csv", large);
    await bucket.put("scratch/streamed.tsv", bucket.read("scratch/whole.csv"));
    await bucket.join("scratch/joined.parquet", Array(2).fill({ key: "scratch/whole.csv", size: large.length }));
    await bucket.swap("scratch/swapped.json", Buffer.from("{}"));
    expect(await mapAll(["scratch/streamed.tsv", "scratch/joined.parquet", "scratch/swapped.json"], typeOf)).toEqual([
      "text/tab-separated-values; charset=utf-8",
      "application/vnd.apache.parquet",
      "application/json; charset=utf-8",
    ]);
  });
});

describe("writing a lexicon's table", () => {
  const task = { scratch: "scratch/dropped", table: "context-unigrams", folder: "scratch/dropped", parts: PARTITIONS };
  // Too large for a client's buffers, so that a part that is not read keeps its socket.
  const LINES = 1200;
  const lineOf = (part, line) => `${String(line).padStart(4, "0")} ${part} ${"x".repeat(1000)}\n`;
  const socketsInUse = () =>
    Object.values(stack.bucket.client.config.requestHandler.httpHandlerConfigs().httpAgent.sockets).flat().length;

  it.each([
    ["a part's", ({ method, params }) => method === "GET" && params["*"] === partKey(task.scratch, task, 7)],
    ["the upload's", ({ query }) => query.partNumber === "1" || "uploads" in query],
  ])("gives its sockets back when %s connection drops, and succeeds the next time", async (_, isDropped) => {
    await mapAll(Array(PARTITIONS).keys(), (part) =>
      stack.put(
        partKey(task.scratch, task, part),
        Array.from({ length: LINES }, (_, line) => lineOf(part, line)).join(""),
      ),
    );
    stack.watchRequests = (request) => {
      if (!isDropped(request)) return;
      request.raw.socket.destroy();
      throw new Error("The connection was lost.");
    };
    await expect(publishTable(stack.bucket, task)).rejects.toMatchObject({ code: "ECONNRESET" });
    stack.watchRequests = undefined;
    await vi.waitFor(() => expect(socketsInUse()).toBe(0), 5000);
    expect(await publishTable(stack.bucket, task)).toBe(PARTITIONS * LINES);
  });
});

describe("Parquet", () => {
  it("is read by byte range, and is not blamed for a dropped connection", async () => {
    const texts = inventPosts(300).map(({ text }, row) => `${text} ${row}`);
    const columnData = [
      { name: "text", data: texts },
      { name: "padding", data: texts.map((_, row) => String(row).padEnd(1000)) },
    ];
    const file = parquetWriteBuffer({ columnData, rowGroupSize: 100, codec: "UNCOMPRESSED" });
    let ranges = 0;
    stack.watchRequests = ({ params, headers, raw }) => {
      // The client itself tries three times.
      if (params["*"] !== "inbox/a.parquet" || !headers.range || ++ranges > 3) return;
      raw.socket.destroy();
      throw new Error("The connection was lost.");
    };
    await stack.put("inbox/a.parquet", file);
    expect(await stack.lastJob("inbox/a.parquet")).toMatchObject({ state: "succeeded" });
    expect(jsonLines(await stack.text("annotated/a.parquet.jsonl")).map(({ text }) => text)).toEqual(texts);
    expect(ranges).toBeGreaterThan(3);
  });
});
