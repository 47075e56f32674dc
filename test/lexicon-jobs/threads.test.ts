import { createRequire } from "node:module";
import { setTimeout } from "node:timers/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { collect } from "../../lexicon-jobs/in-order.ts";
import { Threads } from "../../lexicon-jobs/local/threads.ts";

const { Piscina } = createRequire(import.meta.url)("piscina");

// When no worker starts, this thread does all the work, so a job's output cannot show that one did.
it("hands tasks to a worker once it has started", async () => {
  const run = vi.spyOn(Piscina.prototype, "run");
  onTestFinished(() => run.mockRestore());
  const threads = new Threads(2);
  onTestFinished(() => threads.close());
  // The first call asks whether the workers are ready.
  async function* untilOneIsHandedOver() {
    while (run.mock.calls.length < 2) yield await setTimeout(10, null);
  }
  expect(new Set(await collect(threads.map("ready", untilOneIsHandedOver())))).toEqual(new Set([true]));
  expect(await run.mock.results[1].value).toEqual({ result: true });
});

it("hands every long task of a large input to the workers", async () => {
  const run = vi.spyOn(Piscina.prototype, "run").mockClear();
  const threads = new Threads(2, 1e9, { hasLongTasks: true });
  onTestFinished(() => threads.close());
  expect(await collect(threads.map("ready", Array(9).fill(null)))).toEqual(Array(9).fill(true));
  // Each worker is first asked whether it is ready.
  expect(run).toHaveBeenCalledTimes(2 + 9);
});
