import { spawnSync } from "node:child_process";
import { closeSync, mkdirSync, openSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { formatTable } from "../cli/terminal.ts";

const SCRATCH = ".cache/bench";
mkdirSync(SCRATCH, { recursive: true });

export const scratch = (name: string): string => join(SCRATCH, name);
/** The built library, as users get it. */
export const built = pathToFileURL("dist/index.js").href;
export const undertone = (...args: string[]): string[] => [process.execPath, "dist/cli.js", ...args];
export const annotating = (input: string, threads: number): string[] =>
  undertone("annotate", input, "-o", scratch("out.tsv"), "--threads", String(threads));
export const PYTHON = process.env.PYTHON ?? "/usr/bin/python3";
export const onOneCore = (command: readonly string[]): string[] => ["taskset", "-c", "0", ...command];

export interface Usage {
  readonly seconds: number;
  readonly megabytes: number;
}

/** Runs a whole process under GNU time. Its standard output goes to the scratch file "stdout". */
export function run(command: readonly string[]): Usage {
  const output = openSync(scratch("stdout"), "w");
  // Freeing an earlier run's output is no part of this one.
  rmSync(scratch("out.tsv"), { force: true });
  const start = performance.now();
  const { status, stderr, error } = spawnSync("time", ["-f", "%M", ...command], { stdio: ["ignore", output, "pipe"] });
  const seconds = (performance.now() - start) / 1000;
  closeSync(output);
  if (status !== 0)
    throw new Error(`${command.join(" ")} failed (see docs/benchmarks.md for the peers): ${error ?? stderr}`);
  return { seconds, megabytes: Number(/(\d+)\s*$/.exec(stderr.toString())?.[1]) / 1024 };
}

export function outputOf(command: readonly string[]): string {
  run(command);
  return readFileSync(scratch("stdout"), "utf8");
}

export const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Each command's median time and peak memory. They take turns, so that a busy moment hits all alike. */
export function race(commands: readonly (readonly string[])[], rounds = 5): Usage[] {
  const runs = Array.from({ length: rounds }, () => commands.map(run));
  return commands.map((_, index) => ({
    seconds: median(runs.map((round) => round[index].seconds)),
    megabytes: Math.max(...runs.map((round) => round[index].megabytes)),
  }));
}

export function secondsOf(work: () => void): number {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

/** Each piece of work's median time. They take turns too. */
export function secondsInTurns(works: readonly (() => void)[], rounds = 5): number[] {
  const runs = Array.from({ length: rounds }, () => works.map(secondsOf));
  return works.map((_, index) => median(runs.map((round) => round[index])));
}

export function report(title: string, rows: readonly (readonly string[])[]): void {
  console.log(`\n${title}\n${formatTable(rows)}`);
}

export const times = (ratio: number): string => `${ratio.toFixed(2)}x`;
export const usageCells = ({ seconds, megabytes }: Usage): string[] => [
  `${seconds.toFixed(2)} s`,
  `${megabytes.toFixed(0)} MB`,
];
