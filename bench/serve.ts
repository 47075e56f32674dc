import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { KINDS } from "./inputs.ts";
import { onOneCore, report, scratch, undertone } from "./measure.ts";

const PORT = 18_080;
const SAMPLES = 6;

const [bodiesPath, scriptPath] = [scratch("bodies.jsonl"), scratch("post.lua")];
writeFileSync(
  scriptPath,
  `local requests, at = {}, 0
  init = function() for body in io.lines("${bodiesPath}") do requests[#requests + 1] = wrk.format("POST", nil, nil, body) end end
  request = function() at = at % #requests + 1; return requests[at] end
  done = function(summary, latency)
    local errors = summary.errors
    local failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout
    print("figures", summary.requests / summary.duration * 1e6, latency:percentile(99) / 1000, failed)
  end`,
);

const [program, ...args] = onOneCore(undertone("serve", "--port", String(PORT)));
const server = spawn(program, args, { stdio: ["ignore", "ignore", "pipe"] });
const megabytes = (): number =>
  Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))?.[1]) / 1024;

async function load(name: string, bodies: readonly object[], seconds: number): Promise<string[]> {
  writeFileSync(bodiesPath, bodies.map((body) => JSON.stringify(body)).join("\n"));
  const flags = `-c 1 wrk -t1 -c32 -d${seconds} -s ${scriptPath} http://127.0.0.1:${PORT}/v1/score`;
  const finished = promisify(execFile)("taskset", flags.split(" "));
  const memory: string[] = [];
  while (memory.length < SAMPLES)
    memory.push(await setTimeout((1000 * seconds) / SAMPLES).then(() => megabytes().toFixed(0)));
  const [rate, slowest, failed] = (await finished).stdout.split("figures\t")[1].split("\t").map(Number);
  return [name, `${seconds} s`, rate.toFixed(0), `${slowest.toFixed(1)} ms`, String(failed), memory.join(" ")];
}

try {
  await once(server.stderr, "data");
  const tweets = KINDS["the mix"]();
  const hundreds = Array.from({ length: 2000 }, (_, at) => ({ texts: tweets.slice(100 * at, 100 * at + 100) }));
  report("serve under wrk, with 32 connections and a core each", [
    ["request", "for", "a second", "99th percentile", "errors", "MB, as it goes"],
    await load(
      "a tweet",
      tweets.map((text) => ({ text })),
      60,
    ),
    await load(
      "a tweet, explained",
      tweets.map((text) => ({ text, explain: true })),
      12,
    ),
    await load("100 tweets", hundreds, 12),
  ]);
} finally {
  server.kill();
}
