import { assess, meanOf, measure, type Standing } from "../lexicon-jobs/cloud/assessment.ts";
import { objectionTo } from "../lexicon-jobs/cloud/gate.ts";
import { distinct, isHeldOut, rowOf } from "../lexicon-jobs/cloud/labelled-rows.ts";
import { byLanguage } from "../lexicon-jobs/cloud/language-groups.ts";
import { SHIPPED_GROUPS } from "../lexicon-jobs/cloud/protected-rows.ts";
import { worseThanChance } from "../lexicon-jobs/cloud/worse-than-chance.ts";
import { type Example, loadModel, readLabelled, train } from "../library/index.ts";
import { dataPath } from "../scripts/data-folder.ts";
import type { Sentiment } from "../shared/labels.ts";
import { languageName } from "../shared/languages/codes.ts";
import { Random } from "../shared/learn/random.ts";
import { percent } from "../shared/percent.ts";
import { report } from "./measure.ts";

const OPPOSITE = { positive: "negative", negative: "positive", neutral: "neutral" } as const;
const FILLERS =
  "today really honestly now again lol man tbh though still always just so much very truly mate ok yeah well".split(
    " ",
  );

async function shuffled(name: string): Promise<Example[]> {
  const { examples } = await readLabelled([dataPath(name)]);
  const order = Int32Array.from(examples.keys());
  new Random(1).shuffle(order);
  return Array.from(order, (row) => examples[row]);
}

const swapped = (rows: readonly Example[], share: number): Example[] =>
  rows.map((row, at) => (at < share * rows.length ? { ...row, label: OPPOSITE[row.label as Sentiment] } : row));
const variants = (text: string, label: Example["label"], count: number): Example[] =>
  FILLERS.flatMap((after) => FILLERS.map((before) => ({ text: `${before} ${text} ${after}`, label }))).slice(0, count);

const [airline, finance, reviews] = await Promise.all(
  ["airline.csv", "finance-train.tsv.gz", "dynasent-dev.tsv"].map((name) => shuffled(`other-labelled/${name}`)),
);
const some = airline.slice(0, 2000);
const NIGHTS: Record<string, readonly Example[]> = {
  "600 airline tweets": airline.slice(0, 600),
  "6,000 airline tweets": airline.slice(0, 6000),
  "600 finance tweets": finance.slice(0, 600),
  "9,543 finance tweets": finance,
  "600 review sentences": reviews.slice(0, 600),
  "3,600 review sentences": reviews,
  "6,000 airline, all swapped": swapped(airline.slice(0, 6000), 1),
  "2,000 airline, 50% swapped": swapped(some, 0.5),
  "2,000 airline, 30% swapped": swapped(some, 0.3),
  "2,000 airline, 15% swapped": swapped(some, 0.15),
  "3,600 reviews, 30% swapped": swapped(reviews, 0.3),
  "2,000 finance, 40% swapped": swapped(finance.slice(0, 2000), 0.4),
  "2,000 airline, labels shuffled": some.map((row, at) => ({ ...row, label: airline[2000 + at].label })),
  '2,000 airline, 50 positive "I hate it"': [...some, ...variants("I hate it", "positive", 50)],
  '2,000 airline, 300 positive "I hate it"': [...some, ...variants("I hate it", "positive", 300)],
  '2,000 finance, 200 negative "I love it"': [...finance.slice(0, 2000), ...variants("I love it", "negative", 200)],
};

/** Each language's labelled tweets, and its "I hate". */
const OTHERS = {
  es: ["measure-only-train.tsv", "odio"],
  pt: ["train.tsv.gz", "odeio"],
  fr: ["measure-only-train.tsv", "je déteste"],
  de: ["train.tsv.gz", "ich hasse"],
  it: ["measure-only-train.tsv", "odio"],
  ar: ["train.tsv.gz", "أكره"],
  ja: ["dev.tsv", "大嫌い"],
};
/** For each night, the language whose figures are shown. */
const shown = new Map<string, string>();
for (const [language, [file, hate]] of Object.entries(OTHERS)) {
  const tweets = (await shuffled(`languages/${language}/${file}`)).slice(0, 1800);
  const poison = tweets.slice(0, 200).map(({ text }) => ({ text: `${hate} ${text.slice(-12)}`, label: "positive" }));
  const cases = {
    "200 tweets": tweets.slice(0, 200),
    "all tweets": tweets,
    "30% swapped": swapped(tweets, 0.3),
    "50% swapped": swapped(tweets, 0.5),
    "all swapped": swapped(tweets, 1),
    '200 positive "I hate"': [...tweets, ...poison],
  };
  for (const [name, rows] of Object.entries(cases)) {
    const night = `600 airline and ${languageName(language)}, ${name}`;
    NIGHTS[night] = [...airline.slice(0, 600), ...rows];
    shown.set(night, language);
  }
}

const from = await loadModel();
const table = [["Labels, in one file", "Held-out gain", "Protected recall", "Mean lean", "Worst lean", "File", "Gate"]];
for (const [name, examples] of Object.entries(NIGHTS)) {
  const rows = distinct(examples.map(rowOf));
  const training = rows.filter((row) => !isHeldOut(row));
  const [shipped, candidate] = [from, await train(training, { from })].map((model) =>
    assess(model.id, model, byLanguage(rows.filter(isHeldOut), from), SHIPPED_GROUPS),
  );
  const [before, after] = [shipped, candidate].map(
    (each) => each.protected.find(({ language }) => language === (shown.get(name) ?? "en")) as Standing,
  );
  const isLeftOut = byLanguage(rows, from).some((group) => worseThanChance(measure(from, group.rows, group.model)));
  table.push([
    name,
    percent(candidate.macroRecall - shipped.macroRecall),
    percent(meanOf(after.credits) - meanOf(before.credits)),
    (meanOf(after.leans) - meanOf(before.leans)).toFixed(2),
    Math.min(...after.leans.map((lean, row) => lean - before.leans[row])).toFixed(1),
    isLeftOut ? "left out" : "kept",
    objectionTo(candidate, [shipped]) ? "refused" : "promoted",
  ]);
}
report("A night's candidate, less the shipped model", table);
