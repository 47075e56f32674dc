import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { mapAll } from "../../lexicon-jobs/in-order.ts";
import { undertone } from "../support/command.ts";
import { fileWith, freshPath, readFolder } from "../support/files.ts";
import { asTsv, inventPosts } from "../support/posts.ts";
import { useStack } from "./stack.ts";

const stack = useStack();
const posts = (seed, count = 1500) => inventPosts(count, seed, ["positive", "negative"]);
const [A, B, C] = [1, 2, 3].map((seed) => asTsv(posts(seed)));

function builtByCommand(files, ...options) {
  const folder = freshPath("lexicon");
  const paths = Object.entries(files).map(([name, content]) => fileWith(name, content));
  expect(undertone(["lexicon", "build", ...paths, "-o", folder, ...options]).status).toBe(0);
  return readFolder(folder);
}

async function published(name) {
  await stack.settle();
  const { folder } = await stack.json(`lexicons/${name}/current.json`);
  return Object.fromEntries(
    await mapAll(await stack.keys(folder), async (key) => [key.slice(folder.length), await stack.text(key)]),
  );
}

const upload = (name, files) =>
  mapAll(Object.entries(files), ([file, content]) => stack.put(`corpora/${name}/${file}`, content));

describe("lexicon", () => {
  it("equals the command's, from files of several formats that arrive at once under awkward names", async () => {
    const csv = `label,text\n${posts(4)
      .map(({ label, text }) => `${label},"${text}\nsecond ""line"" 日本"\n`)
      .join("")}`;
    const files = { "a b+é%20.tsv": A, "b.tsv.gz": gzipSync(B), "c.csv": csv, "empty.tsv": "" };
    await stack.put("corpora/mixed é+/", "");
    await upload("mixed é+", files);
    expect(await published("mixed é+")).toEqual(builtByCommand(files));
    const job = await stack.lastJob("corpora/mixed é+/");
    expect(job).toMatchObject({ state: "succeeded", counts: { files: 4 } });
    expect(job.counts.shards).toBeGreaterThan(3);
    expect(stack.notices.at(-1)).toMatchObject({ Subject: "Undertone lexicon job succeeded", Message: { id: job.id } });
  });

  it("builds a lexicon for each class that the settings list", async () => {
    const text = "late bus #anger\nsunny day #joy\ndark bus #fear\n".repeat(5);
    await upload("emotions", { "settings.json": '{"classes": ["anger", "joy", "fear"]}', "posts.txt": text });
    const files = await published("emotions");
    // Fear has a third of the tokens: log2(((5 + 2/3) / 10) / ((0 + 4/3) / 20)).
    expect(files["fear/base-unigrams.tsv"]).toContain("dark\t3.087\t5\t0\n");
    expect(Object.keys(files)).toHaveLength(3 * 6 + 1);
  });

  it("follows a file that is added, replaced and deleted, and counts each version once", async () => {
    await upload("growing", { "a.tsv": A });
    await stack.settle();
    await upload("growing", { "b.tsv": B });
    expect(await published("growing")).toEqual(builtByCommand({ "a.tsv": A, "b.tsv": B }));
    await upload("growing", { "b.tsv": C });
    expect(await published("growing")).toEqual(builtByCommand({ "a.tsv": A, "b.tsv": C }));
    await stack.bucket.remove(["corpora/growing/a.tsv"]);
    expect(await published("growing")).toEqual(builtByCommand({ "b.tsv": C }));
    const jobs = await stack.jobs("corpora/growing/");
    expect(jobs.map(({ counts }) => counts.newFiles)).toEqual([1, 1, 1, 0]);
    const counted = stack.invocations.filter(
      ({ step, state }) => step === "count" && state.job.subject === "corpora/growing/",
    );
    expect(counted.length).toBeGreaterThan(0);
    expect(new Set(counted.map(({ state }) => JSON.stringify(state.item))).size).toBe(counted.length);
    expect((await stack.keys("lexicons/growing/")).filter((key) => key.endsWith("manifest.json"))).toHaveLength(2);
  });

  it("starts nothing for repeated events, events out of order, or S3's test event", async () => {
    await stack.sendEvent("ObjectRemoved:Delete", "corpora/growing/b.tsv");
    await stack.sendEvent("ObjectCreated:Put", "corpora/growing/a.tsv");
    await stack.sendEvent("ObjectCreated:Put", "corpora/growing/a.tsv");
    await stack.send({ Service: "Amazon S3", Event: "s3:TestEvent" });
    expect(await stack.jobs("corpora/growing/")).toHaveLength(4);
  });

  it("withdraws the lexicon and its counts with the last file", async () => {
    await stack.bucket.remove(["corpora/growing/b.tsv"]);
    await stack.settle();
    expect([...(await stack.keys("lexicons/growing/")), ...(await stack.keys("counts/growing/"))]).toEqual([]);
  });

  it("survives a worker that is killed mid-shard, and a 409 on the pointer", async () => {
    const killed = stack.killMidShard("count");
    await upload("killed", { "a.tsv": A });
    await expect.poll(() => killed.count, { timeout: 60_000 }).toBe(1);
    let conflicts = 0;
    stack.watchRequests = ({ method, url }) => {
      if (method === "PUT" && url.includes("current.json") && conflicts++ === 0)
        throw Object.assign(new Error("Conflict"), { statusCode: 409 });
    };
    expect(await published("killed")).toEqual(builtByCommand({ "a.tsv": A }));
    expect(conflicts).toBe(2);
  });

  it("publishes nothing of a file that is replaced mid-job", async () => {
    stack.before("count", () => upload("replaced", { "a.tsv": B }));
    await upload("replaced", { "a.tsv": A });
    expect(await published("replaced")).toEqual(builtByCommand({ "a.tsv": B }));
    expect((await stack.jobs("corpora/replaced/")).map(({ state }) => state)).toEqual(["superseded", "succeeded"]);
  });

  it("fails the job of an unreadable file with the reason, and builds on without it", async () => {
    await upload("rough", { "bad.tsv": `${A}secret\tan unknown label\n` });
    expect(await stack.lastJob("corpora/rough/")).toMatchObject({
      state: "failed",
      message: expect.stringContaining("corpora/rough/bad.tsv, line 1502"),
    });
    await upload("rough", { "cut.tsv.gz": gzipSync(B).subarray(0, 900), "good.tsv": C });
    expect(await published("rough")).toEqual(builtByCommand({ "good.tsv": C }));
    expect((await stack.jobs("corpora/rough/")).some(({ message }) => message.includes("cut short"))).toBe(true);
    await upload("rough", { "later.tsv": A });
    expect(await published("rough")).toEqual(builtByCommand({ "good.tsv": C, "later.tsv": A }));
    expect(await stack.lastJob("corpora/rough/")).toMatchObject({
      state: "succeeded",
      leftOut: [{ key: "corpora/rough/bad.tsv" }, { key: "corpora/rough/cut.tsv.gz" }],
    });
    expect(stack.log + JSON.stringify(stack.notices)).not.toContain("secret");
  });

  it("takes the command's options from settings.json, and says what is wrong with one", async () => {
    const files = {
      "a.txt": posts(5)
        .map(({ label, text }) => `${text} #${label}\n`)
        .join(""),
    };
    await upload("set", { ...files, "settings.json": '{"pears": true}' });
    expect((await stack.lastJob("corpora/set/")).message).toMatch(/settings.json: .*"pears".*pairs/);
    const seeds = { positive: ["positive"], negative: ["negative"] };
    await upload("set", { "settings.json": JSON.stringify({ pairs: true, minCount: 3, seeds }) });
    const seedFile = fileWith("seeds.txt", "#positive positive\n#negative negative\n");
    const lexicon = await published("set");
    expect(lexicon).toEqual(builtByCommand(files, "--pairs", "--min-count", "3", "--seeds", seedFile));
    expect(lexicon["pairs.tsv"]).toContain("---");
  });

  it("drops foreign posts as the command does", async () => {
    const files = { "a.tsv": `${A}${"negative\tEstoy muy triste hoy\n".repeat(9)}` };
    await upload("english", { "settings.json": '{"englishOnly": true}', ...files });
    const lexicon = await published("english");
    expect(lexicon).toEqual(builtByCommand(files, "--english-only"));
    expect(lexicon["base-unigrams.tsv"]).not.toContain("triste");
    expect(builtByCommand(files)["base-unigrams.tsv"]).toContain("triste");
  });

  it("fails a job that yields no term, and keeps the last lexicon", async () => {
    await upload("shrunk", { "a.tsv": A });
    const last = await published("shrunk");
    const keys = await stack.keys("lexicons/shrunk/");
    await upload("shrunk", { "a.tsv": asTsv(posts(1, 2)) });
    expect(await stack.lastJob("corpora/shrunk/")).toMatchObject({
      state: "failed",
      message: expect.stringContaining("No term is in 5 posts"),
    });
    expect(await published("shrunk")).toEqual(last);
    expect(await stack.keys("lexicons/shrunk/")).toEqual(keys);
  });

  it("says where a file belongs that is in no corpus", async () => {
    await stack.put("corpora/loose.tsv", A);
    expect((await stack.lastJob("corpora/loose.tsv")).message).toContain("Move it to corpora/NAME/");
  });

  it("reads past the first page of a listing", async () => {
    await mapAll(Array(1001).keys(), (n) => stack.put(`corpora/many/folder-${n}/`, ""));
    await upload("many", { "a.tsv": A, "z.tsv": B });
    expect(await published("many")).toEqual(builtByCommand({ "a.tsv": A, "z.tsv": B }));
  });
});
