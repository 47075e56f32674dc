import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { report, sample } from "../../library/index.ts";
import { fileWith, freshPath } from "../support/files.ts";
import { inventPosts } from "../support/posts.ts";
import { useStack } from "./stack.ts";

const stack = useStack();
const lines = (count) => inventPosts(count).reduce((all, { text }, n) => `${all}${text} ${n}\n`, "");

async function upload(folder, settings, content, hasReport = false) {
  await stack.put(`inbox/${folder}/settings.json`, JSON.stringify({ sample: settings, report: hasReport }));
  await stack.put(`inbox/${folder}/posts.txt`, content);
  return stack.lastJob(`inbox/${folder}/posts.txt`);
}

describe("a bulk job's sample", () => {
  it.each([
    ["sharded", 3000, { size: 40, seed: 7 }],
    ["uncertain", 3000, { size: 40, uncertain: true }],
    ["small", 20, {}],
  ])("is the sheet that the command writes: %s", async (folder, count, settings) => {
    await upload(folder, settings, lines(count));
    const local = freshPath("todo.csv");
    await sample([fileWith("posts.txt", lines(count))], local, settings);
    const manifest = await stack.json(`annotated/${folder}/posts.txt.manifest.json`);
    expect(manifest.sample).toBe(`annotated/${folder}/posts.txt.sample.csv`);
    expect(await stack.text(manifest.sample)).toBe(readFileSync(local, "utf8"));
  });

  it("replaces a blank sheet, but not one that holds labels", async () => {
    const key = "annotated/small/posts.txt.sample.csv";
    await upload("small", {}, "so good\n");
    expect(await stack.text(key)).toBe("id,text,label,drawn\n1,so good,,random\n");
    const labelled = "id,text,label,drawn\n1,so good,positive,random\n";
    await stack.put(key, labelled);
    expect(await upload("small", {}, "so bad\n")).toMatchObject({
      state: "succeeded",
      counts: { notes: [expect.stringContaining("may hold labels")] },
    });
    expect(await stack.text(key)).toBe(labelled);
  });

  it("fails the job if its size is out of range", async () => {
    expect(await upload("none", { size: 0 }, "so good\n")).toMatchObject({
      state: "failed",
      message: expect.stringContaining('"size" in settings.json must be'),
    });
  });
});

describe("a bulk job's labelled sheet", () => {
  const [key, summary] = ["sample.csv", "summary.json"].map((end) => `annotated/labels/posts.txt.${end}`);
  const notesOf = async (content) => (await upload("labels", {}, content, true)).counts.notes?.join(" ");

  it("corrects the report as the command does", async () => {
    const [input, todo] = [fileWith("posts.txt", lines(3000)), freshPath("todo.csv")];
    await sample([input], todo);
    const sheet = readFileSync(todo, "utf8").replaceAll(",,random", ",neutral,random");
    await stack.put(key, sheet);
    expect(await notesOf(lines(3000))).toBeUndefined();
    const { overall } = await report([input], freshPath("a.html"), { labels: fileWith("done.csv", sheet) });
    expect(await stack.json(summary)).toMatchObject({ overall, labels: { used: 300 } });
  });

  it("is passed over with a note if it is of other posts, or is not random", async () => {
    expect(await notesOf("so good\n")).toMatch(/No labels correct the report.*No post has the id/);
    expect(await stack.json(summary)).toMatchObject({ overall: { posts: 1 } });
    await stack.put(key, "id,text,label,drawn\n1,so good,positive,uncertain\n");
    expect(await notesOf("so good\nso bad\n")).toMatch(/No labels correct the report.*"uncertain"/);
  });
});
