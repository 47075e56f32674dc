import type { Command } from "commander";
import { protectInputs, tableFormatOf, writeOutput } from "../../library/files/outputs.ts";
import { type Reliability, scoreItems, splitHalfReliability } from "../../shared/best-worst/scores.ts";
import { quote } from "../../shared/errors.ts";
import { tableBytes } from "../../shared/records/write/table-bytes.ts";
import { addFileOptions, commaList, outputOf, seedOption } from "../options.ts";
import { type JudgementOptions, lookalikesAmong, readJudgements } from "../studies/best-worst.ts";
import { tell } from "../terminal.ts";

interface Options extends JudgementOptions {
  readonly output?: string;
  readonly zeroToOne?: boolean;
  readonly seed: number;
}

export function addBestWorstScore(bestWorst: Command): void {
  const command = bestWorst
    .command("score")
    .description("turn people's answers into a score for each item, and tell how reliable the scores are")
    .argument("<answers>", "a CSV, TSV or Excel file with a row for each answer to a tuple")
    .option("-o, --output <file>", "a .csv or .tsv file (default: TSV on standard output)")
    .option("--zero-to-one", "score from 0 to 1 instead of from -1 to 1")
    .addOption(seedOption("for the random halves"));
  addFileOptions(command)
    .option("--item-columns <names>", "with commas between (default: Item1,Item2,…)", commaList)
    .option("--best-column <name>", "the column of the item picked as best (default: BestItem)")
    .option("--worst-column <name>", "the column of the item picked as worst (default: WorstItem)")
    .action(async (path: string, options: Options) => {
      const output = outputOf(options);
      const format = tableFormatOf(output, "tsv");
      await protectInputs(output, [path]);
      const { judgements, unanswered } = await readJudgements(path, options);
      const [scale, shift] = options.zeroToOne ? [0.5, 0.5] : [1, 0];
      const scores = scoreItems(judgements);
      const rows = scores.map(({ term, score, best, worst, appearances }) => [
        term,
        (score * scale + shift).toFixed(3),
        best,
        worst,
        appearances,
      ]);
      await writeOutput(output, [tableBytes([["term", "score", "best", "worst", "appearances"], ...rows], format)]);

      tell(`Scored ${rows.length} items from ${judgements.length} answers.`);
      if (unanswered > 0) tell(`Rows with no answer, left out: ${unanswered}.`);
      const alike = lookalikesAmong(scores.map(({ term }) => term));
      if (alike)
        tell(`Items that differ only in letter case or form are scored apart: ${alike.map(quote).join(" and ")}.`);
      const torn = judgements.filter(({ best, worst }) => best === worst).length;
      if (torn > 0) tell(`Answers with one item as both best and worst, which cancel out: ${torn}.`);
      tell(describeReliability(splitHalfReliability(judgements, options.seed), scale));
    });
}

function describeReliability(reliability: Reliability | undefined, scale: number): string {
  if (!reliability) return "No tuple has two answers, so reliability cannot be measured.";
  const { spearman, pearson, meanDifference } = reliability;
  const [rank, linear, gap] = [spearman, pearson, meanDifference * scale].map((figure) => figure.toFixed(3));
  return `Split-half reliability: Spearman ${rank}, Pearson ${linear}, mean difference ${gap}.`;
}
