import type { Command } from "commander";
import { describeCorpus } from "../../library/corpus.ts";
import { protectInputs } from "../../library/files/outputs.ts";
import { type CorpusDescription, SHORT } from "../../shared/corpus/corpus-description.ts";
import { percent } from "../../shared/percent.ts";
import type { ReadOptions } from "../../shared/records/layout.ts";
import { addReadOptions, INPUT_HELP, languageOption, svgPath } from "../options.ts";
import { writeFigure } from "../studies/write-figure.ts";
import { formatTable, tell, tellFailures } from "../terminal.ts";

interface Options extends ReadOptions {
  readonly figure?: string;
  readonly json?: boolean;
}

export function addCorpusDescribe(corpus: Command): void {
  const command = corpus
    .command("describe")
    .description("the posts' lengths, and the shares with links, mentions, hashtags, emoticons and each label")
    .argument("<input...>", INPUT_HELP)
    .addOption(languageOption("the posts' language, which decides how they split into tokens (default: en)"))
    .option("--figure <file>", "draw the distribution of lengths, as SVG", svgPath)
    .option("--json", "print the figures as JSON, in fractions");
  addReadOptions(command, { labels: true }).action(async (inputs: string[], options: Options) => {
    if (options.figure) await protectInputs(options.figure, inputs);
    const { description, failures, unlabelled } = await describeCorpus(inputs, options);
    if (options.figure) {
      await writeFigure(options.figure, {
        title: "Lengths of posts",
        mark: "bars",
        x: "Tokens, without punctuation",
        y: "Posts",
        series: [{ name: "posts", points: description.lengths.map(({ tokens, posts }) => [tokens, posts]) }],
      });
    }
    tellFailures(failures);
    if (unlabelled.count > 0) tell(`Posts left out of the labels' shares: ${unlabelled.count}. ${unlabelled.first}`);
    console.log(options.json ? JSON.stringify({ ...description, unreadable: failures.count }) : format(description));
  });
}

const BAR_WIDTH = 30;
const BAND = 3;
const BAND_COUNT = 12;

function format({ posts, meanLength, lengths, shares, labels }: CorpusDescription): string {
  const { short, ...kinds } = shares;
  const rows = [
    [`under ${SHORT} tokens`, short] as const,
    ...Object.entries(kinds).map(([name, share]) => [`with ${name}`, share] as const),
    ...Object.entries(labels ?? {}),
  ].map(([name, { count, share, low, high }]) => [
    name,
    String(count),
    percent(share),
    `${percent(low)}–${percent(high)}`,
  ]);
  const summary = `${posts} posts, of ${meanLength.toFixed(1)} tokens on average`;
  return [summary, formatTable([["", "posts", "%", "95% interval"], ...rows]), formatLengths(lengths)].join("\n\n");
}

function formatLengths(lengths: CorpusDescription["lengths"]): string {
  const bandOf = (tokens: number): number => Math.min(BAND_COUNT - 1, Math.floor(tokens / BAND));
  const bands = new Array<number>(bandOf(lengths[lengths.length - 1].tokens) + 1).fill(0);
  for (const { tokens, posts } of lengths) bands[bandOf(tokens)] += posts;
  const rows = bands.map((posts, band) => [
    `${band * BAND}${band === BAND_COUNT - 1 ? "+" : `–${(band + 1) * BAND - 1}`}`,
    String(posts),
    "█".repeat(Math.round((BAR_WIDTH * posts) / Math.max(...bands))).padEnd(BAR_WIDTH),
  ]);
  return formatTable([["tokens", "posts", ""], ...rows]);
}
