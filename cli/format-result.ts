import { createColors } from "picocolors";
import { UNKNOWN_LABEL } from "../shared/labels.ts";
import { languageName } from "../shared/languages/codes.ts";
import type { ExplainedToken, Explanation } from "../shared/model/explaining/explanation.ts";
import type { Opinion, Result } from "../shared/model/scoring/result.ts";
import { percent } from "../shared/percent.ts";
import { formatTable, printable, signed } from "./terminal.ts";

const { FORCE_COLOR, NO_COLOR } = process.env;
const colours = createColors(!NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== "0" : process.stdout.isTTY === true));
const COLOUR_BY_LABEL = new Map(
  Object.entries({ positive: colours.green, negative: colours.red, unknown: colours.dim }),
);

// In log-odds.
const NOTICEABLE = 0.15;
const STRONG = 1;

/** In place of a score, an unknown text has its language, and a class with no polarity its probability. */
function headline({ label, score, probabilities }: Opinion, language: string): string {
  const width = Math.max(8, ...Object.keys(probabilities).map(({ length }) => length));
  const figure =
    label === UNKNOWN_LABEL
      ? language.padEnd(5)
      : score === undefined
        ? `${percent(probabilities[label] as number)}%`.padStart(6)
        : signed(score);
  return `${(COLOUR_BY_LABEL.get(label) ?? String)(printable(label).padEnd(width))}  ${figure}`;
}

export function formatResult(text: string, result: Result): string {
  return [`${headline(result, result.language)}  ${printable(text)}`, ...detailLines(text, result)].join("\n");
}

function detailLines(text: string, { targets = [], sentences = [], mixed, language }: Result): string[] {
  const line = (opinion: Opinion, subject: string): string => `  ${headline(opinion, language)}  ${printable(subject)}`;
  return [
    ...targets.map((target) => line(target, `about ${target.name}`)),
    ...sentences.map((sentence) => line(sentence, text.slice(sentence.start, sentence.end))),
    ...(mixed ? ["  mixed"] : []),
  ];
}

export function formatExplanation(text: string, explanation: Explanation): string {
  const { label, tokens, baseline, probabilities, coverage, language } = explanation;
  if (label === UNKNOWN_LABEL) {
    const reason =
      tokens.length === 0
        ? "The text is empty."
        : `The model does not read ${languageName(language)}. If the text is in another language, name it with --language.`;
    return `${formatResult(text, explanation)}\n  ${reason}`;
  }
  const coloured = tokens.map(
    (token, index) => printable(text.slice(tokens[index - 1]?.end ?? 0, token.start)) + paint(token.text, token),
  );
  const chances = Object.entries(probabilities).map(([label, chance]) => `${label} ${percent(chance)}%`);
  const total = tokens.reduce((sum, { contribution }) => sum + contribution, baseline.contribution);
  const rows = formatTable([
    ...tokens.map((token) => [token.text.slice(0, 40), signed(token.contribution)]),
    ["(baseline)", signed(baseline.contribution)],
    [explanation.score === undefined ? `(toward ${label})` : "(log-odds)", signed(total)],
  ]).split("\n");
  return [
    `${headline(explanation, language)}  ${coloured.join("")}`,
    ...detailLines(text, explanation),
    `  ${chances.join(", ")}; knows ${percent(coverage)}% of the words`,
    ...rows.map((row, index) =>
      tokens[index] ? `  ${paint(row, tokens[index])}  ${reasons(tokens[index])}` : `  ${row}`,
    ),
  ]
    .map((line) => line.trimEnd())
    .join("\n");
}

function paint(text: string, { contribution }: ExplainedToken): string {
  if (Math.abs(contribution) < NOTICEABLE) return printable(text);
  const painted = (contribution > 0 ? colours.green : colours.red)(printable(text));
  return Math.abs(contribution) < STRONG ? painted : colours.bold(painted);
}

/** The three groups that weigh most. */
function reasons({ groups, negated, known }: ExplainedToken): string {
  const largest = Object.entries(groups)
    .filter(([, contribution]) => Math.abs(contribution) >= 0.005)
    .sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]))
    .slice(0, 3)
    .map(([group, contribution]) => `${group} ${signed(contribution)}`);
  const notes = [...(negated ? ["negated"] : []), ...(known ? [] : ["unknown"]), ...largest];
  return notes.length > 0 ? colours.dim(notes.join(", ")) : "";
}
