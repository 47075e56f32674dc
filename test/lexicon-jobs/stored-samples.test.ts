import { expect, it } from "vitest";
import { mergeSamples, putSample } from "../../lexicon-jobs/cloud/stored-samples.ts";
import { Random } from "../../shared/learn/random.ts";
import { TextSample } from "../../shared/report/text-sample.ts";

const MOST = 1000;

it.each([
  ["distinct texts", 2000, 2 ** 30, 0.2],
  ["texts that most shards share", 2000, 3000, 2],
  ["fewer texts than a sample holds", 300, 500, 2],
  ["no texts", 0, 1, 1],
])("merges the samples of shards with %s as if they were read whole", async (_, posts, distinct, mostRead) => {
  const [objects, bytes] = [new Map(), { written: 0, read: 0 }];
  const store = {
    async put(key, body) {
      objects.set(key, body);
      bytes.written += body.length;
    },
    async *read(key, { start, end }) {
      bytes.read += end - start;
      yield objects.get(key).subarray(start, end);
    },
  };
  const [random, whole, indexes] = [new Random(1), new TextSample(MOST), []];
  for (let shard = 0; shard < 30; shard++) {
    const sample = new TextSample(MOST);
    for (let post = 0; post < posts; post++) sample.add({ key: random.below(distinct), text: `é\n${shard}` });
    whole.merge(sample.stored);
    indexes.push(await putSample(store, String(shard), sample.stored));
  }
  expect(await mergeSamples(store, indexes, MOST)).toEqual(whole.stored);
  expect(bytes.read).toBeLessThanOrEqual(mostRead * bytes.written);
});
