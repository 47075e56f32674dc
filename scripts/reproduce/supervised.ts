import { openStudy } from "../../cli/studies/study.ts";
import { showProgress } from "../../cli/terminal.ts";
import { compare } from "../../shared/experiments/experiments.ts";
import type { Outcome, Study } from "../../shared/experiments/study.ts";
import { NB_WEIGHTING } from "../../shared/features/feature-group.ts";
import type { Example } from "../../shared/labels.ts";
import { NEGATION_STRATEGIES } from "../../shared/lexicon/negation-strategies.ts";
import { metricsOf } from "../../shared/metrics/metrics.ts";
import { normalForms } from "../../shared/text/normal-forms.ts";
import { phraseOf } from "../../shared/text/target.ts";
import { markdownTable, percentBeside } from "./markdown.ts";
import { examplesIn, NRC_RESOURCES } from "./paper-data.ts";
import { MESSAGE, type Printed, SST, TERM, TERM_SUBSETS } from "./supervised-printed.ts";

type System = readonly [name: string, outcome: Outcome, printed?: readonly number[]];

/** What Undertone's recipes add to the paper's features. */
const EXTRAS = { nrc: ["vector", NB_WEIGHTING], term: ["vector"] };

function fTable(title: string, study: Study, systems: readonly System[]): string {
  const compared = compare(
    study.truths,
    systems.map(([name, outcome]) => [name, outcome]),
  );
  const rows = compared.map(({ name, results }, row) => [
    name,
    ...results.map(({ metrics, p = 1 }, set) =>
      percentBeside(metrics.fAvg, systems[row][2]?.[set], p < 0.05 ? "\\*" : ""),
    ),
  ]);
  return markdownTable(title, ["", "Cross-validated", "Tweets", "SMS"], rows);
}

async function semevalTables(
  recipe: "nrc" | "term",
  sets: Example[][],
  printed: Printed,
): Promise<{ tables: string[]; ablations: System[] }> {
  const study = await openStudy(sets, { recipe, ...NRC_RESOURCES });
  const faithful = study.run({ without: EXTRAS[recipe] });
  const settings = { without: EXTRAS[recipe], cost: faithful.cost };
  const ablations: System[] = [["All features", faithful, printed.best]];
  for (const [name, groups, figures] of printed.ablations) {
    showProgress(`${recipe}: ${name}`);
    ablations.push([name, study.run({ ...settings, without: [...settings.without, ...groups] }), figures]);
  }
  const negation: System[] = [["positional", faithful, printed.best]];
  for (const strategy of NEGATION_STRATEGIES.filter((each) => each !== "positional")) {
    showProgress(`${recipe}: ${strategy}`);
    const other = await openStudy(sets, { recipe, ...NRC_RESOURCES, negation: strategy });
    negation.push([strategy, other.run(settings), printed.negation[strategy]]);
  }
  const systems: System[] = [
    [`\`${recipe}\``, study.run({}), printed.best],
    ["The paper's features alone", faithful, printed.best],
    ["SVM on unigrams", (await openStudy(sets.map(asTargets), { recipe: "unigrams" })).run({}), printed.unigrams],
    ["Majority", study.majority(), printed.majority],
  ];
  const tables = [systems, ablations, negation].map((rows, index) => fTable(printed.titles[index], study, rows));
  return { tables, ablations };
}

const asTargets = (examples: readonly Example[]): Example[] =>
  examples.map((example) => ({ label: example.label, text: phraseOf(example.text, example.term) }));

async function sstTable(): Promise<string> {
  const sets = [await examplesIn("sst2/train", "sst2/dev"), await examplesIn("sst2/test")];
  const study = await openStudy(sets, { recipe: "nrc", ...NRC_RESOURCES });
  const row = (name: string, { answers }: Outcome, printed: number): string[] => [
    name,
    percentBeside(metricsOf(study.truths[1], answers[1]).accuracy, printed),
  ];
  return markdownTable(
    "Table 13: movie review sentences",
    ["", "Accuracy"],
    [
      row("`nrc`", study.run({}), SST.best),
      row("The paper's features alone", study.run({ without: EXTRAS.nrc }), SST.best),
      row("SVM on unigrams", (await openStudy(sets, { recipe: "unigrams" })).run({}), SST.unigrams),
      row("Majority", study.majority(), SST.majority),
    ],
  );
}

function subsetTable([training, test]: Example[][], ablations: readonly System[]): string {
  const formsOf = (example: Example): string[] => normalForms(phraseOf(example.text, example.term));
  const phrases = new Set(training.map((example) => formsOf(example).join(" ")));
  const words = new Set(training.flatMap(formsOf));
  const subsets = test
    .map(formsOf)
    .map((forms) => (phrases.has(forms.join(" ")) ? 0 : forms.some((form) => words.has(form)) ? 1 : 2));
  const rows = ablations
    .filter(([name]) => TERM_SUBSETS.has(name))
    .map(([name, { answers }]) => [
      name,
      ...[0, 1, 2].map((subset) => {
        const isIn = (_: unknown, row: number): boolean => subsets[row] === subset;
        const { fAvg } = metricsOf(
          test.filter(isIn).map(({ label }) => label),
          answers[1].filter(isIn),
        );
        return percentBeside(fAvg, TERM_SUBSETS.get(name)?.[subset]);
      }),
    ]);
  return markdownTable(
    "Table 16: term level, by whether training saw the phrase",
    ["", "Whole", "Some of its words", "None"],
    rows,
  );
}

/** Tables 10 to 17 of Kiritchenko et al. */
export async function supervisedTables(): Promise<string> {
  const setsOf = async (prefix: string): Promise<Example[][]> => [
    await examplesIn(`${prefix}train`, `${prefix}dev`),
    await examplesIn(`${prefix}test`),
    await examplesIn(`${prefix}sms`),
  ];
  const message = await semevalTables("nrc", await setsOf("semeval/2013-"), MESSAGE);
  const termSets = await setsOf("semeval/2013-term-");
  const term = await semevalTables("term", termSets, TERM);
  const tables = [
    ...message.tables,
    await sstTable(),
    ...term.tables.toSpliced(2, 0, subsetTable(termSets, term.ablations)),
  ];
  return `${INTRODUCTION}\n${tables.join("\n")}`;
}

const INTRODUCTION = `## Kiritchenko, Zhu and Mohammad: the classifiers

Each figure is the mean F of positive and negative. The models are trained on SemEval-2013's train and dev sets with the paper's lexicons and CMU's
clusters. A star marks a difference from the table's first row at p < 0.05, by approximate randomization.

- Training has 11,338 messages and 10,585 terms. The paper's train sets had 8,258 and 7,756 rows, before their dev sets.
- The first column is five-fold cross-validation on train and dev together. The paper's is ten-fold on train alone.
- The tokenizer and the tagger are Undertone's, and the published pair lexicons have no negated entries.
- The recipes add word vectors, and \`nrc\` adds naive Bayes weighting. The ablation and negation tables leave those out.
- The published NegLex has two scores for a word: directly after the negator, and later. Where position is ignored, we take their mean,
  weighted by their counts.
- The term-level unigram baseline sees the phrase alone.
`;
