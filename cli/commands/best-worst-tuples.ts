import type { Command } from "commander";
import { protectInputs, tableFormatOf, writeOutput } from "../../library/files/outputs.ts";
import { makeTuples } from "../../shared/best-worst/tuples.ts";
import type { ReadOptions } from "../../shared/records/layout.ts";
import { tableBytes } from "../../shared/records/write/table-bytes.ts";
import { addReadOptions, outputOf, seedOption, wholeNumber } from "../options.ts";
import { JUDGEMENT_COLUMNS, readItems } from "../studies/best-worst.ts";
import { tell } from "../terminal.ts";

interface Options extends ReadOptions {
  readonly output?: string;
  readonly count?: number;
  readonly seed: number;
}

export function addBestWorstTuples(bestWorst: Command): void {
  const command = bestWorst
    .command("tuples")
    .description("deal items into sets of four, for people to pick the best and the worst of each")
    .argument("<items>", 'a file with one item on each line, or a table; "-" for standard input')
    .option("-o, --output <file>", "a .csv or .tsv file (default: CSV on standard output)")
    .option("--count <n>", "how many tuples to make (default: twice the items)", wholeNumber(1, 1_000_000))
    .addOption(seedOption("the same seed gives the same tuples"));
  addReadOptions(command, { labels: false }).action(async (path: string, options: Options) => {
    const output = outputOf(options);
    const format = tableFormatOf(output, "csv");
    await protectInputs(output, [path]);
    const items = await readItems(path, options);
    const tuples = makeTuples(items, options.seed, options.count);
    await writeOutput(output, [tableBytes([JUDGEMENT_COLUMNS, ...tuples.map((tuple) => [...tuple, "", ""])], format)]);
    tell(`Made ${tuples.length} tuples of ${new Set(items).size} different items.`);
  });
}
