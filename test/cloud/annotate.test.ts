import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { loadModel, train } from "../../library/index.ts";
import { undertone } from "../support/command.ts";
import { fileWith, freshPath, jsonLines } from "../support/files.ts";
import { inventPosts } from "../support/posts.ts";
import { useStack } from "./stack.ts";

const stack = useStack();
const texts = (seed) => inventPosts(1500, seed).map(({ text }) => `${text} 😍日本😍日本`);
const lines = (seed) => `${texts(seed).join("\n")}\n`;

function annotatedByCommand(name, content, format = "jsonl", ...options) {
  const output = freshPath(`out.${format}`);
  expect(undertone(["annotate", fileWith(name, content), "-o", output, ...options]).status).toBe(0);
  return readFileSync(output, "utf8");
}

async function annotated(key) {
  await stack.settle();
  return stack.text(`annotated/${key}`);
}

const ROUGH = texts(2)
  .map((text, n) => (n % 400 === 399 ? "{broken\n\n" : `${JSON.stringify({ text })}\r\n`))
  .join("");

describe("annotate", () => {
  it.each([
    ["a b+é%20.txt", lines(1)],
    ["rough.jsonl", ROUGH],
    ["zipped.jsonl.gz", gzipSync(ROUGH)],
    [
      "cells.csv",
      `\ufeffuser,text\n${texts(3)
        .map((text, n) => `u${n},"${text}\n""more"""${n === 900 ? ",extra" : ""}\n`)
        .join("")}`,
    ],
    [
      "table.tsv",
      `id\ttext\n${texts(4)
        .map((text, n) => (n === 1200 ? "1\t2\t3" : `\t${text}`))
        .join("\n")}`,
    ],
    ["utf-16.txt", Buffer.from(`\ufeff${lines(5)}`, "utf16le")],
    ["long-line.txt", `short\n${"é".repeat(50_000)}\nshort again`],
    [
      "array.json",
      JSON.stringify(
        texts(6).map((text) => ({ text })),
        null,
        2,
      ),
    ],
    ["empty.txt", ""],
  ])("writes what the command does for %s", async (name, content) => {
    await stack.put(`inbox/${name}`, content);
    expect(await annotated(`${name}.jsonl`)).toBe(annotatedByCommand(name, content));
  });

  it("leaves a manifest of the rows in, out and failed", async () => {
    expect(await stack.json("annotated/rough.jsonl.manifest.json")).toMatchObject({
      model: (await loadModel()).id,
      rows: { in: 1500, out: 1500, scored: 1497, failed: 3 },
      firstFailure: expect.stringContaining("inbox/rough.jsonl, line 400"),
    });
  });

  it("takes options from the nearest settings.json, which like a folder object starts no job", async () => {
    const content = Buffer.concat([Buffer.from("n,words\n1,lovely "), Buffer.from([0x93, 0xfa, 0x96, 0x7b])]);
    await stack.put("inbox/tables/", "");
    await stack.put("inbox/tables/settings.json", '{"output": "csv", "textColumn": "words", "encoding": "shift_jis"}');
    await stack.put("inbox/tables/deep/a.csv", content);
    const expected = annotatedByCommand("a.csv", content, "csv", "--text-column", "words", "--encoding", "shift_jis");
    expect(await annotated("tables/deep/a.csv.csv")).toBe(expected);
    expect([...(await stack.jobs("inbox/tables/")), ...(await stack.jobs("inbox/tables/settings.json"))]).toEqual([]);
  });

  it("leaves a post in a language that no model reads unscored, unless settings.json names the language", async () => {
    await stack.put("inbox/mixed/told/settings.json", '{"language": "en"}');
    for (const folder of ["mixed", "mixed/told"])
      await stack.put(`inbox/${folder}/a.txt`, "Мне сегодня очень грустно\n");
    expect(jsonLines(await annotated("mixed/a.txt.jsonl"))[0].sentiment).toMatchObject({
      label: "unknown",
      language: "ru",
    });
    expect((await stack.json("annotated/mixed/a.txt.manifest.json")).labels.unknown).toBe(1);
    expect((await stack.json("annotated/mixed/told/a.txt.summary.json")).overall).toMatchObject({
      posts: 1,
      unknown: 0,
    });
  });

  it("writes the command's report beside the output, from the shards' summaries", async () => {
    const rows = texts(10).map((text, n) => `team ${n % 3}\t2024-03-${10 + (n % 9)}\t${text}\n`);
    const content = `team\tday\ttext\n${rows.join("")}`;
    await stack.put("inbox/teams/settings.json", '{"by": "team", "time": "day"}');
    await stack.put("inbox/teams/a.tsv", content);
    const page = freshPath("a.html");
    expect(undertone(["report", fileWith("a.tsv", content), "-o", page, "--by", "team", "--time", "day"]).status).toBe(
      0,
    );
    expect(await annotated("teams/a.tsv.summary.csv")).toBe(
      readFileSync(page.replace(".html", ".summary.csv"), "utf8"),
    );
    expect(await stack.text((await stack.json("annotated/teams/a.tsv.manifest.json")).report)).toContain("<svg");
  });

  it("groups a report by targets, crossed with a list of columns", async () => {
    await stack.put("inbox/brands/settings.json", '{"targets": ["Acme"], "by": ["city", "shop"]}');
    await stack.put("inbox/brands/a.csv", "city,shop,text\nYork,north,I love Acme\nYork,north,so good\n");
    const { by } = JSON.parse(await annotated("brands/a.csv.summary.json"));
    expect(by.groups).toMatchObject([{ name: "Acme × York × north", posts: 1 }]);
  });

  it("joins an output that is larger than one part", async () => {
    const content = `${" ".repeat(900_000)}good\n`.repeat(7) + lines(6);
    await stack.put("inbox/large.txt", content);
    expect((await annotated("large.txt.jsonl")) === annotatedByCommand("large.txt", content)).toBe(true);
  });

  it("survives a worker that is killed mid-shard, and ignores a repeated event", async () => {
    const killed = stack.killMidShard("score");
    await stack.put("inbox/killed.txt", lines(7));
    expect(await annotated("killed.txt.jsonl")).toBe(annotatedByCommand("a.txt", lines(7)));
    expect(killed.count).toBe(1);
    await stack.sendEvent("ObjectCreated:Put", "inbox/killed.txt");
    expect(await stack.jobs("inbox/killed.txt")).toHaveLength(1);
  });

  it("annotates the later version of a file that is replaced mid-job", async () => {
    stack.before("score", () => stack.put("inbox/replaced.txt", lines(9)));
    await stack.put("inbox/replaced.txt", lines(8));
    expect(await annotated("replaced.txt.jsonl")).toBe(annotatedByCommand("a.txt", lines(9)));
    expect((await stack.jobs("inbox/replaced.txt")).map(({ state }) => state)).toEqual(["superseded", "succeeded"]);
  });

  it("fails an unreadable file's job with the reason, and no other", async () => {
    await Promise.all([stack.put("inbox/secret.csv", "a,confidential\n1,2\n"), stack.put("inbox/fine.txt", "good\n")]);
    const job = await stack.lastJob("inbox/secret.csv");
    expect(job).toMatchObject({ state: "failed", message: expect.stringContaining("confidential") });
    expect(stack.machines.executions.get(job.id).status).toBe("FAILED");
    expect(stack.notices.find(({ Message }) => Message.id === job.id).Subject).toBe("Undertone annotate job failed");
    expect((await stack.lastJob("inbox/fine.txt")).state).toBe("succeeded");
    expect(stack.log + JSON.stringify(stack.notices)).not.toMatch(/confidential|coffee/);
    expect((await stack.command("status")).stdout).toContain(job.id);
  });

  it("redrives a failed job, a stopped one and a dead letter", async () => {
    stack.before("plan", ({ event }) => stack.machines.executions.get(event.state.job.id).abort());
    await stack.put("inbox/stopped.txt", lines(1));
    expect((await stack.lastJob("inbox/stopped.txt")).state).toBe("running");
    await stack.put("inbox/settings.json", '{"textColumn": "confidential"}');
    await stack.command("redrive");
    expect((await stack.lastJob("inbox/secret.csv")).state).toBe("succeeded");
    expect((await stack.jobs("inbox/stopped.txt")).map(({ message }) => message)).toEqual([
      expect.stringContaining("was stopped"),
      expect.stringContaining("confidential"),
    ]);
    await stack.bucket.remove(["inbox/settings.json"]);
    await stack.send({ kind: "annotate", subject: "inbox/fine.txt" }, stack.template.outputs.UndertoneDeadLettersUrl);
    expect((await stack.command("redrive")).stderr).toContain("1 dead letters and 1 failed jobs");
    expect((await stack.lastJob("inbox/stopped.txt")).state).toBe("succeeded");
    expect(JSON.parse((await stack.command("status", "--json")).stdout)).toMatchObject({ deadLetters: 0, jobs: [] });
  });

  it("keeps its model when another is promoted mid-job", async () => {
    const other = await train(inventPosts(60), { from: "default", cost: 1 });
    await stack.put(`models/${other.id}/undertone.model`, other.bytes);
    stack.before("score", () => stack.command("rollback", other.id));
    await stack.put("inbox/pinned.txt", lines(1));
    expect(await annotated("pinned.txt.jsonl")).toBe(annotatedByCommand("a.txt", lines(1)));
    await stack.put("inbox/next.txt", "zorbly\n");
    expect(jsonLines(await annotated("next.txt.jsonl"))[0].sentiment.score).toBeCloseTo(other.score("zorbly").score, 5);
  });
});
