import { countTokens } from "../../cli/studies/count-tokens.ts";
import { evaluateBySize } from "../../cli/studies/evaluate-by-size.ts";
import { evaluateLexicon, type LexiconResult } from "../../cli/studies/evaluate-lexicon.ts";
import { lookUpTerms } from "../../cli/studies/lexicon-folder.ts";
import { writeFigure } from "../../cli/studies/write-figure.ts";
import { readLexicon } from "../../library/read-lexicon.ts";
import type { Example } from "../../shared/labels.ts";
import type { Lexicon } from "../../shared/lexicon/lexicon.ts";
import {
  centred,
  countEntries,
  extraCoverage,
  negationEffects,
  orderAgreement,
  polarityAgreement,
  wordScoresOf,
} from "../../shared/lexicon-study/comparison.ts";
import { PolarityTest, SCORINGS } from "../../shared/lexicon-study/evaluation.ts";
import { negationFigure, orderFigure, sizeFigure } from "../../shared/lexicon-study/figures.ts";
import { dataPath, SENTIMENT140 } from "../data-folder.ts";
import { FIGURE_1, TABLE_3, TABLE_4, TABLE_5, TABLE_7, TABLE_8, TABLE_9 } from "./lexicons-printed.ts";
import { markdownTable } from "./markdown.ts";
import { ownSentiment140 } from "./own-lexicon.ts";
import { BING_LIU, examplesIn, HASHTAG_LEXICON, MPQA, NRC_EMOTION } from "./paper-data.ts";

/** By the paper's names. */
type Paths = Record<string, string>;
type Lexicons = Record<string, Lexicon>;

const INTRODUCTION = `## Kiritchenko, Zhu and Mohammad: the lexicons

S140 is the Sentiment140 lexicon, and HS is the Hashtag Sentiment lexicon. A Base lexicon has one score for each term. AffLex has the
scores of terms in affirmative contexts, and NegLex those in negated contexts. P and R are precision and recall, of the positive (+) or
the negative (−) class. [Lexicons](lexicons.md#evaluating) describes the four ways of treating negation.

Our data differs from the paper's in these ways:

- S140 is our own lexicon, built from the 1.58 million distinct Sentiment140 tweets with names and links masked. The
  paper's came from 1.6 million and has entries for users' names. Our scores are multiplied by ln 2, as the paper
  prints natural logarithms. We count a term once a tweet, where the paper counts every occurrence.
- HS is NRC's published lexicon, as its corpus is not public. HS Base is an earlier release than the paper's, and we
  have only its unigrams.
- A term that a manual lexicon repeats counts once, and one that it lists as both positive and negative scores 0.
- We lack SentiWordNet, MSOL, the Osgood ratings and WordNet, so their rows are left out.
- The tokenizer and the negators are ours. In a negated context we mark every word but function words, where the paper chooses
  the words by their part of speech.
- Mentions and links are left out when a lexicon scores a text, since our tokenizer turns every mention into one token and every link into another.`;

/** Tables 3 to 5 and 7 to 9 and Figures 1 to 3 of Kiritchenko et al., as Markdown. The figures go to docs/figures. */
export async function lexiconTables(): Promise<string> {
  const paths: Paths = {
    "NRC Emotion": NRC_EMOTION,
    "Bing Liu": BING_LIU,
    MPQA,
    HS: HASHTAG_LEXICON,
    S140: await ownSentiment140(),
  };
  const lexicons = await readAll(paths);
  const [tweets, sms] = [await examplesIn("semeval/2013-test"), await examplesIn("semeval/2013-sms")];
  const sections = [
    INTRODUCTION,
    await table3(paths.S140),
    table4(lexicons),
    await table5(lexicons),
    table7(lexicons),
    await unsupervised("Table 8: lexicons alone, on the 2013 test tweets", TABLE_8, tweets, paths),
    await unsupervised("Table 9: lexicons alone, on the 2013 SMS", TABLE_9, sms, paths),
    await figure1(lexicons),
    await figure2(lexicons),
    await figure3(tweets),
  ];
  return `${sections.join("\n\n")}\n`;
}

async function readAll(paths: Paths): Promise<Lexicons> {
  const lexicons: Lexicons = {};
  for (const [name, path] of Object.entries(paths)) {
    const read = async (base: boolean): Promise<Lexicon> => {
      const lexicon = await readLexicon(path, { base, withoutPairs: true });
      const scale = name === "S140" ? Math.LN2 : 1;
      return { ...lexicon, entries: lexicon.entries.map((entry) => ({ ...entry, score: entry.score * scale })) };
    };
    lexicons[name] = await read(false);
    if (lexicons[name].hasContexts) lexicons[`${name} Base`] = await read(true);
  }
  return lexicons;
}

function section(title: string, note: string, header: readonly string[], rows: readonly (readonly string[])[]): string {
  return `${markdownTable(title, header, rows)}\n${note}`.trimEnd();
}

const fixed = (value: number, digits: number): string =>
  value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
const beside = (ours: number, printed: number, digits: number): string =>
  `${fixed(ours, digits)} (${fixed(printed, digits)})`;

async function table3(folder: string): Promise<string> {
  const printed = Object.values(TABLE_3);
  const rows = (await lookUpTerms(folder, Object.keys(TABLE_3))).map(({ term, base, affirmative, negated }, row) => [
    term,
    ...[base, affirmative, negated].map((entry, at) => beside((entry?.score ?? NaN) * Math.LN2, printed[row][at], 3)),
  ]);
  return section("Table 3: scores in S140", "", ["Term", "Base", "AffLex", "NegLex"], rows);
}

function table4(lexicons: Lexicons): string {
  const rows = Object.entries(TABLE_4).map(([name, printed]) => {
    const counts = countEntries(lexicons[name.replace(/ (Aff|Neg)Lex/, "")])
      .filter(({ context }) => (context === "negated") === name.endsWith("NegLex"))
      .flatMap(({ positive, negative }) => [positive, negative]);
    return [
      name,
      ...[0, 1, 2, 3].map((at) => (at in printed && at in counts ? beside(counts[at], printed[at], 0) : "")),
    ];
  });
  const header = ["Lexicon", "Positive unigrams", "Negative unigrams", "Positive bigrams", "Negative bigrams"];
  return section("Table 4: entries", "", header, rows);
}

async function table5(lexicons: Lexicons): Promise<string> {
  const { counts } = await countTokens(dataPath("semeval/2013-test.tsv"));
  const names = Object.keys(TABLE_5);
  const scores = names.map((name) => wordScoresOf(lexicons[name]));
  const rows = names.map((name, row) => [
    name,
    ...TABLE_5[name].map((printed, column) => {
      const { words, tokenShare } = extraCoverage(scores[row], scores[column], counts);
      return printed && `${fixed(words, 0)}; ${fixed(100 * tokenShare, 2)}% (${printed})`;
    }),
  ]);
  const note = `Each cell counts the words that the row's lexicon has and the column's lacks, and gives their share of the 2013 test tweets' tokens. We
count the entries that our tokenizer reads as one token, and every token of the tweets, punctuation included.`;
  return section("Table 5: coverage", note, ["Lexicon", ...names], rows);
}

function table7(lexicons: Lexicons): string {
  const ours = wordScoresOf(lexicons.S140);
  const rows = Object.entries(TABLE_7).map(([name, [shared, ...printed]]) => {
    const found = polarityAgreement(ours, wordScoresOf(lexicons[name]));
    return [
      name,
      beside(found[0].count, shared, 0),
      ...found.map(({ share }, at) => beside(100 * share, printed[at], 2)),
    ];
  });
  const header = ["Lexicon", "Shared terms", "All", "Score beyond ±1", "Score beyond ±2"];
  return section("Table 7: agreement in polarity with S140 AffLex", "", header, rows);
}

async function unsupervised(title: string, table: typeof TABLE_8, examples: Example[], paths: Paths): Promise<string> {
  const results = { sum: new Map<string, LexiconResult>(), weighted: new Map<string, LexiconResult>() };
  for (const scoring of SCORINGS) {
    const test = new PolarityTest(examples, scoring);
    for (const [name, path] of Object.entries(paths)) {
      const found = await evaluateLexicon(path, test);
      const hasParts = found.some(({ part }) => part !== "base");
      for (const result of found) {
        const part = hasParts ? ` ${result.part.replace("base", "Base")}` : "";
        results[scoring].set(`${name}${part}, ${result.negation}`, result);
      }
    }
  }
  const rows = Object.entries(table).map(([name, printed]) => {
    const [sum, weighted] = [results.sum.get(name), results.weighted.get(name)] as LexiconResult[];
    const { coverage, positive, negative, fAvg, auc } = sum;
    const ours = [coverage, positive.precision, positive.recall, negative.precision, negative.recall, fAvg, auc];
    return [name, ...ours.map((value, at) => beside(100 * value, printed[at], 1)), fixed(100 * weighted.auc, 1)];
  });
  const note =
    "Scores are summed, as in the paper. The last column has our [weighted scoring](lexicons.md#evaluating) instead.";
  return section(
    title,
    note,
    ["Lexicon, negation", "Coverage", "P+", "R+", "P−", "R−", "F", "AUC", "AUC, weighted"],
    rows,
  );
}

async function figure1(lexicons: Lexicons): Promise<string> {
  const effects = negationEffects(wordScoresOf(lexicons.S140), wordScoresOf(lexicons.MPQA));
  await writeFigure("docs/figures/negation.svg", negationFigure("our Sentiment140 lexicon", effects));
  const rows = (["positive", "negative"] as const).map((side) => [
    side,
    beside(effects[side].points.length, FIGURE_1[side][0], 0),
    beside(100 * effects[side].reversed, FIGURE_1[side][1], 0),
  ]);
  const image = "![Scores when affirmed and when negated](figures/negation.svg)";
  return section("Figure 1: what negation does", image, ["In MPQA and S140", "Words", "Reversed, %"], rows);
}

async function figure2(lexicons: Lexicons): Promise<string> {
  const human = centred(await readLexicon(dataPath("best-worst/Maxdiff-Twitter-Lexicon_0to1.txt")));
  const curves = ["HS Base", "HS", "S140 Base", "S140"].map((name) => ({
    name: lexicons[name].hasContexts ? `${name} AffLex and NegLex` : name,
    order: orderAgreement(wordScoresOf(lexicons[name]), human),
  }));
  await writeFigure("docs/figures/order.svg", orderFigure(curves));
  const note = `![Agreement by the difference in people's scores](figures/order.svg)

The paper reports an agreement of about 75 to 78% over all pairs of 1,455 terms. NRC's published MaxDiff file has 1,515, and we use those
that a lexicon scores. A base lexicon reverses a negated term's score.`;
  const header = ["Least difference", ...curves[0].order.map(({ threshold }) => fixed(threshold, 1))];
  const rows = curves.map(({ name, order }) => [name, ...order.map(({ share }) => fixed(100 * share, 1))]);
  return section("Figure 2: agreement with people's order", note, header, rows);
}

async function figure3(tweets: readonly Example[]): Promise<string> {
  const { sizes } = await evaluateBySize(SENTIMENT140.map(dataPath), new PolarityTest(tweets, "sum"));
  await writeFigure("docs/figures/size.svg", sizeFigure(sizes));
  const note = `![AUC by the size of the corpus](figures/size.svg)

S140 on the 2013 test tweets, with scores summed. The paper's curves level off at about 800,000 tweets. It takes its smaller
corpora by date, and we draw ours at random.`;
  const rows = sizes.map(({ posts, base, positional }) => [
    fixed(posts, 0),
    fixed(100 * base, 1),
    fixed(100 * positional, 1),
  ]);
  return section(
    "Figure 3: AUC by the size of the corpus",
    note,
    ["Tweets", "Base", "AffLex and NegLex, positional"],
    rows,
  );
}
