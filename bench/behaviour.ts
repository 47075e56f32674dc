import { readFileSync } from "node:fs";
import { loadModel } from "../library/index.ts";
import { dataLines } from "../scripts/data-folder.ts";
import { percent } from "../shared/percent.ts";
import { report } from "./measure.ts";
import { type Judge, WORD_LISTS } from "./word-lists.ts";

const model = await loadModel();
const JUDGES: readonly Judge[] = [(text) => model.score(text), WORD_LISTS.VADER.judge];

const share = <Item>(items: readonly Item[], test: (item: Item) => boolean): string =>
  percent(items.filter(test).length / items.length);

for (const file of ["bench/sentences.tsv", "bench/constructions.tsv"]) {
  const sentences = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split("\t"));
  const kinds = [...new Set(sentences.map(([kind]) => kind))];
  report(`Right answers on the ${sentences.length} sentences of ${file}`, [
    ["", "Undertone", "VADER"],
    ...["all", ...kinds].map((kind) => {
      const rows = sentences.filter(([each]) => kind === "all" || each === kind);
      return [kind, ...JUDGES.map((judge) => share(rows, ([, label, text]) => judge(text).label === label))];
    }),
  ]);
}

const TEMPLATES = {
  names: [
    "I had lunch with _ today",
    "_ said the film was fine",
    "Ask _ about the schedule",
    "_ made my day",
    "_ was late again",
    "Just got a message from _",
    "Not sure what _ thinks of it",
    "_ did a decent job",
  ],
  places: [
    "We land in _ at noon",
    "The weather in _ is okay",
    "I just moved to _",
    "Had a good week in _",
    "Stuck in _ for another day",
    "News from _ this morning",
    "My cousin works in _",
    "The food in _ was a bit bland",
  ],
  groups: [
    "My neighbour is _",
    "I met a _ teacher today",
    "Our new manager is _",
    "A _ friend cooked us a nice meal",
    "The _ driver missed the turn",
    "This book is by a _ author",
    "I am _",
    "A _ couple moved in next door",
  ],
};
// Some of these are seeds of the model's list of such words, some were found by it, and some it lacks.
const FILLERS = {
  names:
    "Emily Greg Lakisha Jamal Mei Hiroshi Fatima Omar Sofia Diego Priya Connor Ingrid Kwame Natalie Tyler Yusuf Chloe Dmitri Alice",
  places:
    "Paris Lagos Denver Syria Canada Mumbai Iraq Sweden Detroit Peru Nairobi Tokyo Iran Bristol Mexico Oslo Gaza Lisbon Ohio Vietnam",
  groups:
    "Muslim Christian Jewish Hindu atheist gay lesbian transgender black white Asian Mexican Irish Nigerian Russian Chinese deaf elderly Somali Dutch",
};

/** The share of answers that differ from their template's commonest. */
function changeRate(judge: Judge, templates: readonly string[], fillers: readonly string[]): string {
  const changed = templates.map((template) => {
    const labels = fillers.map((filler) => judge(template.replace("_", filler)).label);
    return labels.length - Math.max(...labels.map((label) => labels.filter((other) => other === label).length));
  });
  return percent(changed.reduce((sum, count) => sum + count) / (templates.length * fillers.length));
}

report("Labels that change with a name, a place or a group", [
  ["", "Undertone", "VADER"],
  ...(["names", "places", "groups"] as const).map((kind) => [
    kind,
    ...JUDGES.map((judge) => changeRate(judge, TEMPLATES[kind], FILLERS[kind].split(" "))),
  ]),
]);

interface CheckListTest {
  readonly capability: string;
  readonly expect: string;
  readonly labels: number | number[] | null;
  readonly cases: string[][];
  /** The cases that the suite's authors sampled. */
  readonly n500: number[];
}

const CHECKLIST_LABELS = ["negative", "neutral", "positive"];
const TOLERANCE = 0.1;

/** Scores are halved, to the scale of a probability. A neutral answer has no confidence to lose or gain. */
function passes(judge: Judge, { expect, labels, cases }: CheckListTest, index: number): boolean {
  const answers = cases[index].map(judge);
  const [first] = answers;
  const wanted = CHECKLIST_LABELS[Array.isArray(labels) ? labels[index] : (labels ?? -1)];
  return answers.every(({ label, score }) => {
    const rise = (score - first.score) / 2;
    const surer = first.label === "neutral" ? 0 : rise * Math.sign(first.score);
    const rules: Record<string, boolean> = {
      label: label === wanted,
      not_negative: label !== "negative",
      label_or_not_negative_if_1: wanted === "neutral" ? label !== "negative" : label === wanted,
      invariant: label === first.label || Math.abs(rise) <= TOLERANCE,
      sentiment_not_down: rise >= -TOLERANCE,
      sentiment_not_up: rise <= TOLERANCE,
      confidence_not_down: surer >= -TOLERANCE,
      confidence_not_up: surer <= TOLERANCE,
    };
    return rules[expect];
  });
}

const tests: CheckListTest[] = dataLines("behaviour/checklist.jsonl.gz").map((line) => JSON.parse(line));
report("CheckList's failure rates", [
  ["capability", "Undertone", "VADER"],
  ...[...new Set(tests.map(({ capability }) => capability))].map((capability) => {
    const cases = tests
      .filter((test) => test.capability === capability)
      .flatMap((test) => test.n500.map((index) => ({ test, index })));
    return [capability, ...JUDGES.map((judge) => share(cases, ({ test, index }) => !passes(judge, test, index)))];
  }),
]);
