import { buildLexicon, buildVectors, type Example, readLabelled, type TrainOptions, train } from "../library/index.ts";
import { dataPath } from "../scripts/data-folder.ts";
import { languageOf } from "../shared/languages/language-choice.ts";
import { Random } from "../shared/learn/random.ts";
import { metricsOf } from "../shared/metrics/metrics.ts";
import { percent } from "../shared/percent.ts";
import { report, scratch } from "./measure.ts";

/** The posts go under a code that has neither rules nor a model, so that they get what any new language gets. */
const language = "eo";
const LANGUAGES = [
  { code: "es", corpus: "corpus.txt.gz", labelled: "measure-only-train.tsv" },
  { code: "ar", corpus: "corpus.tsv.gz", labelled: "train.tsv.gz" },
];
/** In both files, this many of the first rows are of UMSAB's training set. */
const UMSAB_ROWS = 1825;
const SIZES = [300, 1000];
const SEEDS = [1, 2, 3];

const read = async (name: string): Promise<Example[]> => (await readLabelled([dataPath(name)])).examples;

/** Trains on a random draw, and measures on the development set and on the rows that even the largest draw leaves. */
async function macroF(rows: Example[], development: Example[], size: number, options: TrainOptions): Promise<number> {
  let mean = 0;
  for (const seed of SEEDS) {
    const order = Int32Array.from(rows.keys());
    new Random(seed).shuffle(order);
    const drawn = Array.from(order, (row) => rows[row]);
    const model = await train(drawn.slice(0, size), options);
    const heldOut = [...drawn.slice(Math.max(...SIZES)), ...development];
    const answers = heldOut.map(({ text }) => model.score(text, { language }).label);
    mean +=
      metricsOf(
        heldOut.map(({ label }) => label),
        answers,
      ).macroF / SEEDS.length;
  }
  return mean;
}

for (const { code, corpus, labelled } of LANGUAGES) {
  const { negators, stopWords } = await languageOf({ language: code });
  const choice = { language, negators, stopWords };
  const [posts, lexicon, vectors] = [[dataPath(`languages/${code}/${corpus}`)], scratch(code), scratch(`${code}.vec`)];
  await buildLexicon(posts, lexicon, { ...choice, labels: "emoticons+emoji" });
  const learned = await buildVectors(posts, vectors, { language });
  const rows = (await read(`languages/${code}/${labelled}`)).slice(0, UMSAB_ROWS);
  const development = await read(`languages/${code}/dev.tsv`);
  const lexicons = ["default", lexicon];
  const systems: Record<string, TrainOptions> = {
    "Labels alone": {},
    "With the lexicon": { lexicons },
    "With the vectors": { vectors },
    "With both": { lexicons, vectors },
    "With both, in the context recipe": { lexicons, vectors, recipe: "context" },
  };
  const table = [["", ...SIZES.map((size) => `${size} labels`)]];
  for (const [name, options] of Object.entries(systems)) {
    const cells = [name];
    for (const size of SIZES) cells.push(percent(await macroF(rows, development, size, { ...choice, ...options })));
    table.push(cells);
  }
  report(`Macro F in ${code}, with a corpus of ${learned.posts} posts`, table);
}
