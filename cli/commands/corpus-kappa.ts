import type { Command } from "commander";
import { percent } from "../../shared/percent.ts";
import type { ReadOptions } from "../../shared/records/layout.ts";
import { addFileOptions, commaList, repeated } from "../options.ts";
import { raterAgreement } from "../studies/rater-agreement.ts";
import { formatJsonLines, formatTable } from "../terminal.ts";

interface Options extends ReadOptions {
  readonly columns: string[];
  readonly ignore?: string[];
  readonly json?: boolean;
}

export function addCorpusKappa(corpus: Command): void {
  const command = corpus
    .command("kappa")
    .description("how well raters agree: Cohen's kappa between label columns")
    .argument("<table>", "a CSV, TSV or Excel file with a column for each rater")
    .requiredOption("--columns <names>", "two or more, with commas between", commaList)
    .option("--ignore <answer>", "treat this answer as blank; may be repeated", repeated)
    .option("--json", "print one JSON object for each two raters, in fractions");
  addFileOptions(command).action(async (path: string, options: Options) => {
    const pairs = await raterAgreement(path, options.columns, options);
    const rows = pairs.map(({ first, second, rows, agreement, kappa }) => [
      `${first} and ${second}`,
      String(rows),
      rows > 0 ? percent(agreement) : "-",
      Number.isNaN(kappa) ? "-" : kappa.toFixed(3),
    ]);
    const table = formatTable([["raters", "rows", "% alike", "kappa"], ...rows]);
    console.log(options.json ? formatJsonLines(pairs) : table);
  });
}
