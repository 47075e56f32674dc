import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { getBytes } from "../../lexicon-jobs/store.ts";
import { queryPosts } from "../support/duckdb.ts";
import { freshFolder } from "../support/files.ts";
import { asTsv } from "../support/posts.ts";
import { inventTopics, TOPICS } from "../support/topics.ts";
import { useStack } from "./stack.ts";

const stack = useStack();
const TEXT = "where is the parcel that you sent";

async function score() {
  stack.functions.recycle();
  return (await stack.request("/v1/score", { text: TEXT })).body;
}

describe("the user's own classes", () => {
  let id = "";

  it("are learned at night and then served, without the user's positive and negative words", async () => {
    await stack.put("models/words.tsv", "sick\tpositive\n");
    await stack.put("labelled/settings.json", JSON.stringify({ classes: TOPICS, cost: 0.3 }));
    await stack.put("labelled/a.tsv", asTsv(inventTopics(800)));
    await stack.fireSchedule();
    const { message, counts } = await stack.lastJob("labelled/");
    expect(message).toMatch(/^Promoted/);
    id = counts.candidate.id;
    const answer = await score();
    expect(answer).toMatchObject({ label: "delivery", model: id });
    expect(answer).not.toHaveProperty("score");
    expect(Object.keys(answer.probabilities)).toEqual(TOPICS);
  });

  it("label the inbox's files, as JSON and in the posts table", async () => {
    await stack.put("inbox/table/settings.json", '{"output": "parquet"}');
    for (const key of ["inbox/a.txt", "inbox/table/b.txt"]) await stack.put(key, `${TEXT}\n`);
    await stack.settle();
    expect((await stack.json("annotated/a.txt.jsonl")).sentiment.label).toBe("delivery");
    const manifest = await stack.json("annotated/table/b.txt.manifest.json");
    expect(manifest).toMatchObject({ model: id, labels: { delivery: 1 } });
    expect(manifest.notes).toContainEqual(expect.stringContaining("words.tsv is not used"));
    const folder = freshFolder();
    writeFileSync(join(folder, "b.parquet"), await getBytes(stack.bucket, manifest.output));
    expect(await queryPosts(folder, "SELECT label, score, probabilities['delivery'] AS p FROM posts")).toEqual([
      { label: "delivery", score: null, p: expect.closeTo((await score()).probabilities.delivery, 4) },
    ]);
  });

  it("are named by the commands, which say when they change", async () => {
    expect((await stack.command("status")).stdout).toMatch(/Classes +billing, delivery, message, score\nNote +models/);
    expect((await stack.command("models")).stdout).toMatch(/serving +billing,delivery,message,score .*\n.* sentiments/);
    expect((await stack.command("rollback")).stderr).toMatch(/Its classes are "positive".* in place of "billing"/);
    expect(await score()).toHaveProperty("score");
    expect((await stack.command("promote", id)).stderr).toMatch(/Its classes are "billing".*words.tsv is not used/s);
  });
});
