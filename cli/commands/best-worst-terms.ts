import type { Command } from "commander";
import { protectFromEmptyResult, protectInputs, writeOutput } from "../../library/files/outputs.ts";
import { readLexicon } from "../../library/read-lexicon.ts";
import { chooseTerms } from "../../shared/best-worst/terms.ts";
import { choiceFor, languageOf } from "../../shared/languages/language-choice.ts";
import { lexiconLanguageOption, outputOf, wholeNumber } from "../options.ts";
import { tell } from "../terminal.ts";

export function addBestWorstTerms(bestWorst: Command): void {
  bestWorst
    .command("terms")
    .description("choose common terms from all over a lexicon's range of scores")
    .argument("<lexicon>", 'one with counts, as from "lexicon build"')
    .option("-o, --output <file>", "where to write them, one on each line (default: standard output)")
    .option("--per-bin <n>", "how many words to take from each tenth of the range", wholeNumber(1, 100_000), 200)
    .addOption(lexiconLanguageOption())
    .action(async (path: string, options: { output?: string; perBin: number; language?: string }) => {
      const output = outputOf(options);
      await protectInputs(output, [path]);
      const lexicon = await readLexicon(path, { withoutPairs: true });
      const terms = chooseTerms(lexicon, await languageOf(choiceFor([lexicon], options)), options.perBin);
      await protectFromEmptyResult(output, terms.length, `${path} has no content words to choose from.`);
      await writeOutput(output, [Buffer.from(terms.map((term) => `${term}\n`).join(""))]);
      tell(`Chose ${terms.length} terms. Remove any that are ambiguous or obscure before making tuples.`);
    });
}
