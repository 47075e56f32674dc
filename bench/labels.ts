import { mean, sum } from "simple-statistics";
import { loadModel } from "../library/index.ts";
import { Random } from "../shared/learn/random.ts";
import { wilson } from "../shared/metrics/intervals.ts";
import { percent } from "../shared/percent.ts";
import { BORROWED_LABELS, Correction, type Labelled } from "../shared/report/labels/correction.ts";
import { certaintyOf, modelStrata, oddityOf } from "../shared/report/labels/randomness.ts";
import { count, type Judgement, type Tally } from "../shared/report/tally.ts";
import { report } from "./measure.ts";
import { DEVELOPMENT, DEVELOPMENT_TOPICS, type Populations, TEST, TEST_GROUPS } from "./populations.ts";

const DRAWS = 500;
const LABELS = 300;

const model = await loadModel();
const { classes } = model.data;

type Post = Labelled & Judgement & { readonly group: string };

/** Those that the model reads. */
const postsOf = (populations: Populations): Post[] =>
  Object.entries(populations).flatMap(([group, examples]) =>
    examples.flatMap(({ text, label }) => {
      const { winner, probabilities, isUnknown } = model.decide(text);
      return isUnknown ? [] : [{ group, winner, probabilities: [...probabilities], truth: classes.indexOf(label) }];
    }),
  );

function samplesOf(posts: readonly Post[]): Post[][] {
  const [random, order] = [new Random(1), Int32Array.from(posts.keys())];
  return Array.from({ length: DRAWS }, () => {
    random.shuffle(order);
    return Array.from(order.subarray(0, LABELS), (at) => posts[at]);
  });
}

const labelledAs = (posts: readonly Post[], k: number): number => posts.filter(({ truth }) => truth === k).length;

const HEADINGS = ["held, %", "the worst share held, %", "width", "labels alone", "ratio"];

/** One sample is drawn from all the groups together. The labels' own interval is Wilson's, from the group's part of it. */
function cellsOf(posts: readonly Post[], borrowed?: number): string[] {
  const names = [...new Set(posts.map(({ group }) => group))];
  const draws = samplesOf(posts).map((sample) => {
    const parts = names.map((name) => sample.filter(({ group }) => group === name));
    return { parts, correction: new Correction(sample, parts, borrowed) };
  });
  const shares = names.flatMap((name, at) => {
    const members = posts.filter(({ group }) => group === name);
    const sums = classes.map((_, k) => sum(members.map(({ probabilities }) => probabilities[k])));
    const results = draws.map(({ parts, correction }) => {
      const own = parts[at];
      return { own, estimates: correction.sharesOf(members.length, sums, own) };
    });
    return classes.map((_, k) => {
      const truth = labelledAs(members, k) / members.length;
      const corrected = results.map(({ estimates }) => estimates[k]);
      const alone = results.map(({ own }) => wilson(labelledAs(own, k), own.length));
      const [width, ownWidth] = [corrected, alone].map((intervals) =>
        mean(intervals.map(({ low, high }) => high - low)),
      );
      return { held: mean(corrected.map(({ low, high }) => Number(low <= truth && truth <= high))), width, ownWidth };
    });
  });
  const [held, width, ownWidth] = (["held", "width", "ownWidth"] as const).map((key) =>
    shares.map((each) => each[key]),
  );
  return [
    ...[mean(held), Math.min(...held), mean(width), mean(ownWidth)].map((value) => percent(value)),
    (mean(width) / mean(ownWidth)).toFixed(2),
  ];
}

/** How many of the random samples are taken for something else. */
function refusalsOf(posts: readonly Post[]): number {
  const [all, certainties]: Tally[] = [[], []];
  for (const post of posts) {
    count(all, post.winner);
    count(certainties, certaintyOf(post));
  }
  return samplesOf(posts).filter((sample) =>
    oddityOf(LABELS, posts.length, modelStrata(classes, all, certainties, sample)),
  ).length;
}

const choosing = [DEVELOPMENT, DEVELOPMENT_TOPICS].map(postsOf);
report(`Choosing the most labels that a group borrows, now ${BORROWED_LABELS}, on the development sets`, [
  ["borrowed", "sets as groups: held, %", "width", "by target: held, %", "width"],
  ...[10, 15, 20, 25, 30].map((borrowed) => [
    String(borrowed),
    ...choosing.flatMap((posts) => cellsOf(posts, borrowed).filter((_, at) => at === 0 || at === 2)),
  ]),
]);

report(`95% intervals from ${LABELS} labels, in ${DRAWS} draws: overall`, [
  ["", ...HEADINGS, "refused as not random"],
  ...Object.entries(TEST).map(([name, examples]) => {
    const posts = postsOf({ [name]: examples });
    return [name, ...cellsOf(posts), String(refusalsOf(posts))];
  }),
]);

const lengthOf = (text: string): string => (text.length < 70 ? "short" : text.length < 110 ? "middling" : "long");
const groups: Record<string, readonly Post[]> = {
  ...Object.fromEntries(Object.entries(TEST_GROUPS).map(([name, each]) => [name, postsOf(each)])),
  "SentiStrength, by length": TEST.SentiStrength.flatMap((post) => postsOf({ [lengthOf(post.text)]: [post] })),
  "All test sets, by set": postsOf(TEST),
};
report("The same, by group", [
  ["", ...HEADINGS],
  ...Object.entries(groups).map(([name, posts]) => [name, ...cellsOf(posts)]),
]);
