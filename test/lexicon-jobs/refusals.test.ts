import { describe, expect, it } from "vitest";
import { memoryCorpus } from "../support/memory-corpus.ts";
import { asTsv, inventPosts } from "../support/posts.ts";

const [A, B] = [1, 2].map((seed) => asTsv(inventPosts(1500, seed, ["positive", "negative"])));

/** A job in which the attempts at reading b.tsv in one step meet these fates, in turn. A step has four attempts. */
function buildWith(corpus, target, fates, options = {}) {
  async function invoke(run, step) {
    for (let attempt = 1; ; attempt++) {
      try {
        return await new Promise((resolve, reject) => {
          let fate: string;
          corpus.onRequest = (_, key) => {
            if (fate === "outage") {
              fate = "lives";
              throw new Error("SlowDown");
            }
            if (fate || step !== target || key !== "corpora/c/b.tsv") return;
            fate = fates.shift();
            if (fate === "dies") return new Promise(() => reject(new Error("Runtime.ExitError")));
            if (fate === "throws" || fate === "outage") throw new Error("SlowDown");
          };
          run().then(resolve, reject);
        });
      } catch (error) {
        if (attempt === 4) throw error;
      }
    }
  }
  return corpus.build({ invoke, ...options });
}

function twoFiles() {
  const corpus = memoryCorpus();
  corpus.put("a.tsv", A);
  corpus.put("b.tsv", B);
  return corpus;
}

const thrice = (fate) => [fate, fate, fate];

describe.concurrent.each(["split", "count"])("a file in the %s step", (step) => {
  it("is left out after three deaths, and kills no more workers until it is replaced", async () => {
    const corpus = twoFiles();
    const fates = Array(9).fill("dies");
    const first = await buildWith(corpus, step, fates);
    expect(first).toMatchObject({ state: "failed", counts: { tally: { positive: 750 } } });
    expect(first.message).toMatch(/^corpora\/c\/b.tsv killed its worker 3 times.*workerMegabytes/);
    for (const key of corpus.keys("scratch/")) corpus.objects.delete(key);
    expect(await buildWith(corpus, step, fates)).toMatchObject({ state: "succeeded", leftOut: first.leftOut });
    expect(fates).toHaveLength(6);
    corpus.put("b.tsv", A);
    expect(await buildWith(corpus, step, [])).toMatchObject({ leftOut: [], counts: { tally: { positive: 1500 } } });
  });

  it("gets three more tries from a forced job", async () => {
    const corpus = twoFiles();
    const fates = Array(8).fill("dies");
    await buildWith(corpus, step, fates);
    expect((await buildWith(corpus, step, fates, { force: true })).leftOut).toMatchObject([{ killsWorkers: true }]);
    expect((await buildWith(corpus, step, fates, { force: true })).leftOut).toEqual([]);
    expect(fates).toEqual([]);
  });

  it.each([
    ["two deaths", ["dies", "dies"]],
    ["three errors of S3", thrice("throws")],
    ["two deaths and an error", ["dies", "throws", "dies"]],
    ["three outages that also fail the next write", thrice("outage")],
  ])("is not blamed for %s", async (_, fates) => {
    const left = [...fates];
    expect(await buildWith(twoFiles(), step, left)).toMatchObject({ state: "succeeded", leftOut: [] });
    expect(left).toEqual([]);
  });

  it("is left out by the next job, if an error took the attempt that would have", async () => {
    const corpus = twoFiles();
    await expect(buildWith(corpus, step, ["throws", ...thrice("dies")])).rejects.toThrow("Runtime.ExitError");
    expect((await buildWith(corpus, step, ["dies"])).leftOut).toMatchObject([{ key: "corpora/c/b.tsv" }]);
  });
});
