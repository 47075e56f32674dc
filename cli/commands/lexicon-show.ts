import type { Command } from "commander";
import { wholeNumber } from "../options.ts";
import type { TermEntries } from "../studies/lexicon-folder.ts";
import { lookUpTerms, strongestTerms } from "../studies/lexicon-folder.ts";
import { formatJsonLines, formatTable, signed } from "../terminal.ts";

export function addLexiconShow(lexicon: Command): void {
  lexicon
    .command("show")
    .description("look terms up, affirmed and negated")
    .argument("<folder>", 'made by "lexicon build"')
    .argument("[term...]", "words or bigrams; without any, the most positive and most negative words")
    .option("--top <n>", "how many of each to list", wholeNumber(1, 1000), 10)
    .option("--json", "print one JSON object a line")
    .action(async (folder: string, terms: string[], options: { top: number; json?: boolean }) => {
      const found = await lookUpTerms(folder, terms.length > 0 ? terms : await strongestTerms(folder, options.top));
      console.log(options.json ? formatJsonLines(found) : formatEntries(found));
    });
}

function formatEntries(found: readonly TermEntries[]): string {
  const rows = found.map(({ term, base, affirmative, negated, negatedFirst, negatedLater }) => [
    term,
    ...[base, affirmative, negated, negatedFirst, negatedLater].map((entry) => (entry ? signed(entry.score, 3) : "-")),
    ...[base?.positive, base?.negative].map((count) => String(count ?? "-")),
  ]);
  return formatTable([["term", "base", "affirmed", "negated", "(first)", "(later)", "positive", "negative"], ...rows]);
}
