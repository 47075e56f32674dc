import { describe, expect, it } from "vitest";
import { distinct, isHeldOut, rowOf } from "../../lexicon-jobs/cloud/labelled-rows.ts";
import { train } from "../../library/index.ts";
import { asTsv, inventPosts } from "../support/posts.ts";
import { inventTopics, TOPICS } from "../support/topics.ts";
import { put, runNight, services, servingId } from "./night.ts";

const POSTS = inventTopics(800);
const COST = 0.3;

const rotated = (posts) => posts.map(({ text, label }) => ({ text, label: TOPICS.at(TOPICS.indexOf(label) - 1) }));

/** The record of a night with these classes, on one file of these posts. */
function night(classes, posts, previous) {
  put("labelled/settings.json", JSON.stringify({ classes, cost: COST }));
  put("labelled/a.tsv", asTsv(posts));
  return runNight(previous);
}

describe("a night with the user's own classes", { timeout: 180_000 }, () => {
  it("trains the library's model, compares it with no other, and says what changes", async () => {
    put("models/words.tsv", "sick\tpositive\n");
    const { state, message, counts } = await night(TOPICS, POSTS);
    const training = distinct(POSTS.map(rowOf)).filter((row) => !isHeldOut(row));
    const { id } = await train(training, { classes: TOPICS, cost: COST });
    expect([state, await servingId()]).toEqual(["succeeded", id]);
    expect(message).toMatch(
      /^Promoted .* against 25.0 by chance.* from "positive".* to "billing".*words.tsv is not used/,
    );
    expect(Object.keys(counts)).toEqual(["classes", "rows", "trained", "lexicons", "candidate"]);
    expect(counts.candidate.protected.count).toBe(0);
    expect((await services.loadModel(id, [{ term: "sick", polarity: "positive" }])).id).toBe(id);
  });

  it("refuses a model that is no better than chance", async () => {
    const noise = POSTS.map(({ text }, at) => ({ text, label: TOPICS[Math.floor(at / 4) % 4] }));
    expect((await night(TOPICS, noise)).message).toMatch(/^Did not promote .* by chance, which is not surely better/);
    expect(await servingId()).toBe("default");
  });

  it("holds a model to the protected rows, and does not fall back on sentiments", async () => {
    put("protected/a.tsv", asTsv(inventTopics(150, 2).map(({ text, label }) => ({ text: `so ${text}`, label }))));
    const { id } = (await night(TOPICS, POSTS)).counts.candidate;
    const { message } = await night(TOPICS.toReversed(), rotated(POSTS));
    expect(message).toMatch(/^Did not promote .* protected rows.* serves on, though labels .* are gone/);
    expect(await servingId()).toBe(id);
  });

  it("compares a candidate with a serving model of the same classes, and notices a label that changes", async () => {
    const renamed = (posts) => posts.map(({ text, label }) => ({ text, label: `topic ${label}` }));
    const classes = TOPICS.map((name) => `topic ${name}`);
    const { id } = (await night(classes, renamed(POSTS))).counts.candidate;
    const more = [...POSTS, ...inventTopics(100, 4)];
    expect((await night(classes, renamed(more))).message).toMatch(
      new RegExp(`^Promoted .* held-out .* for ${id}. The candidate`),
    );
    expect((await night(classes, renamed(rotated(more)))).message).toMatch(/Replaced .* labelled\/a.tsv are gone/);
  });

  it("follows the classes as they change, and back to the sentiments", async () => {
    await night(TOPICS, POSTS);
    const fewer = TOPICS.slice(0, 3);
    const { message, counts } = await night(fewer, inventTopics(800, 1, fewer));
    expect(message).toMatch(/^Promoted .* by chance.* not compared/);
    expect(counts.serving).toBeUndefined();
    expect((await night(undefined, [])).message).toMatch(/Withdrew .* to "positive", "negative", "neutral"/);
    expect(await servingId()).toBe("default");
  });

  it("names a label outside the list, also in a file that was left out before", async () => {
    const first = await night(undefined, POSTS);
    expect(first.message).toContain('"billing" is not a label');
    const second = await night(TOPICS.slice(0, 3), POSTS, first);
    expect(second.state).toBe("failed");
    expect(second.message).toMatch(/"score" is not a label.* add it to "classes" in settings.json/);
    expect((await night(TOPICS.slice(0, 3), POSTS, second)).state).toBe("skipped");
  });

  const heldOut = inventTopics(50, 3).find((post) => isHeldOut(rowOf({ text: `oh ${post.text}` })));
  const positive = inventPosts(60, 1, ["positive"]).map(({ text }) => ({ text, label: "negative" }));
  it.each([
    ["a class with no rows", [...TOPICS, "other"], [], 'The class "other" has no rows. Add some'],
    [
      "a class that is all held out",
      [...TOPICS, "rare"],
      [{ text: `oh ${heldOut.text}`, label: "rare" }],
      /"rare" .* held out/,
    ],
    ["a 65th class", Array.from({ length: 65 }, (_, at) => `c${at + 1}`), [], '"c65" is class number 65'],
    ["swapped sentiments among other classes", [...TOPICS, "positive", "negative"], positive, "worse than chance"],
  ])("fails on %s, and names it", async (_, classes, more, cause) => {
    const { state, message } = await night(classes, [...POSTS, ...more]);
    expect([state, await servingId()]).toEqual(["failed", "default"]);
    expect(message).toMatch(cause);
  });

  it("stops at protected rows of other classes", async () => {
    put("protected/a.tsv", asTsv(inventPosts(300)));
    expect((await night(TOPICS, POSTS)).message).toMatch(/protected\/a.tsv.* "positive" is not a label/);
    put("protected/settings.json", '{"classes": ["positive", "negative", "neutral"]}');
    expect((await night(TOPICS, POSTS)).message).toContain("List the classes only in labelled/settings.json");
  });
});
