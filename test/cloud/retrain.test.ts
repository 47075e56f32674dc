import { describe, expect, it } from "vitest";
import { isHeldOut, rowOf } from "../../lexicon-jobs/cloud/labelled-rows.ts";
import { loadModel } from "../../library/index.ts";
import { jsonLines } from "../support/files.ts";
import { asTsv, inventPosts } from "../support/posts.ts";
import { useStack } from "./stack.ts";

const stack = useStack();
const shipped = await loadModel();
const POSTS = [...new Map(inventPosts(900).map((post) => [post.text, post])).values()];

async function night() {
  await stack.fireSchedule();
  return stack.lastJob("labelled/");
}

async function serving() {
  stack.functions.recycle();
  return (await stack.request("/v1/model")).body;
}

describe("retrain", () => {
  let promoted = "";

  it("has nothing to do without labels", async () => {
    expect(await night()).toMatchObject({ state: "skipped", message: "labelled/ has no rows to train on." });
  });

  it("promotes nothing on under 100 held-out rows, and says why", async () => {
    await stack.put("labelled/settings.json", '{"cost": 0.05}');
    await stack.put("labelled/first.tsv", asTsv(POSTS.slice(0, 150)));
    expect((await night()).message).toMatch(/Did not promote \w+: \d\d held-out rows are too few/);
    expect((await serving()).id).toBe(shipped.id);
  });

  it("adapts the shipped model with the newest lexicon, and promotes a better one", async () => {
    await stack.put("corpora/own/a.tsv", asTsv(inventPosts(600, 7, ["positive", "negative"])));
    await stack.put("labelled/second.tsv", asTsv(POSTS.slice(150)));
    await stack.settle();
    const { counts, message } = await night();
    promoted = counts.candidate.id;
    expect(message).toMatch(/^Promoted/);
    expect(counts.candidate.macroRecall).toBeGreaterThan(counts.serving.macroRecall);
    expect(await stack.json(`models/${promoted}/metrics.json`)).toMatchObject(counts);

    const { id, lexicons, training } = await serving();
    expect({ id, lexicons, from: training.from }).toEqual({
      id: promoted,
      lexicons: [...shipped.info.lexicons, "lexicons/own"],
      from: shipped.id,
    });
    const heldOut = POSTS.filter((post) => isHeldOut(rowOf(post))).length;
    expect(counts.candidate.count).toBe(heldOut);
    expect(Object.values(training.rowsByLabel).reduce((sum, rows) => sum + rows)).toBe(POSTS.length - heldOut);
    expect((await stack.request("/v1/score", { text: "so fnarky" })).body.label).toBe("negative");
  });

  it("skips a night when nothing has changed", async () => {
    const executions = stack.machines.executions.size;
    expect(await night()).toMatchObject({ state: "skipped", message: expect.stringContaining("Nothing has changed") });
    expect(stack.machines.executions.size).toBe(executions);
  });

  it("keeps a worse model without promoting it, and names a file that it could not read", async () => {
    // The shipped model knows neither word, so it cannot tell that these labels are wrong.
    const mislabelled = inventPosts(6000, 3)
      .filter(({ text }) => /zorbly|fnarky/.test(text))
      .map(({ text }) => ({ text, label: "neutral" }))
      .filter((post) => !isHeldOut(rowOf(post)));
    await stack.put("labelled/wrong.tsv", asTsv(mislabelled));
    await stack.put("labelled/unlabelled.txt", "no label here\n");
    const { state, message, counts } = await night();
    expect(state).toBe("failed");
    expect(message).toMatch(/labelled\/unlabelled.txt has no label column.*Did not promote \w+: its macro recall/);
    expect(await stack.keys("models/")).toContain(`models/${counts.candidate.id}/undertone.model`);
    expect((await serving()).id).toBe(promoted);
  });

  it("holds a rollback until it is released", async () => {
    await stack.bucket.remove(["labelled/wrong.tsv"]);
    expect((await stack.command("rollback", "nothing")).stderr).toContain('There is no model "nothing"');
    expect((await stack.command("rollback")).stderr).toContain("Model default serves");
    expect((await serving()).id).toBe(shipped.id);
    expect(await night()).toMatchObject({ state: "succeeded", message: expect.stringContaining("default is pinned") });
    await stack.command("rollback", "--release");
    await stack.command("retrain");
    const job = await stack.lastJob("labelled/");
    expect((await serving()).id).toBe(promoted);
    expect(jsonLines((await stack.command("jobs", "--json", "-n", "1")).stdout)).toEqual([job]);
  });
});
