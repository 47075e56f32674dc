import { readdirSync, statSync, writeFileSync } from "node:fs";
import { sum } from "simple-statistics";
import type { Model, Result } from "../library/index.ts";
import { type Label, UNKNOWN_LABEL } from "../shared/labels.ts";
import { fastTextModel, fastTextTest, forFastText } from "./fasttext.ts";
import { semevalTraining } from "./inputs.ts";
import { built, onOneCore, outputOf, PYTHON, race, scratch } from "./measure.ts";
import { WORD_LISTS } from "./word-lists.ts";

export interface Answer {
  readonly label: Result["label"];
  /** The probability of that label, from those that give one. */
  readonly confidence?: number;
}

export interface Outcome {
  readonly name: string;
  readonly answers: readonly Answer[];
  /** Tweets a second on one core, without the time to start. */
  readonly rate: number;
  /** Of its model, or of its package. */
  readonly bytes: number;
}

/** Each answers the `texts`, and is timed on the `tweets`. */
type Contender = (texts: readonly string[], tweets: readonly string[]) => Promise<Outcome>;

function rateOf(name: string, tweets: readonly string[]): number {
  const file = fileOf("tweets.json", [JSON.stringify(tweets)]);
  return Number(outputOf(onOneCore([process.execPath, "--import", "tsx", "bench/rate.ts", name, file])));
}

const undertone: Contender = async (texts, tweets) => {
  const model: Model = await (await import(built)).loadModel();
  const answerOf = ({ label, probabilities }: Result): Answer => ({
    label,
    confidence: label === UNKNOWN_LABEL ? undefined : probabilities[label],
  });
  const answers = model.scoreAll(texts).map(answerOf);
  return { name: "Undertone", answers, rate: rateOf("Undertone", tweets), bytes: model.bytes.length };
};

const wordLists = Object.entries(WORD_LISTS).map(([name, { folder, judge }]): Contender => {
  return async (texts, tweets) => {
    const paths = readdirSync(`node_modules/${folder}`, { recursive: true });
    const bytes = sum(paths.map((path) => statSync(`node_modules/${folder}/${path}`).size));
    return { name, answers: texts.map(judge), rate: rateOf(name, tweets), bytes };
  };
});

function fileOf(name: string, lines: readonly string[]): string {
  writeFileSync(scratch(name), lines.map((line) => `${line}\n`).join(""));
  return scratch(name);
}

function answersIn(output: string): Answer[] {
  return Array.from(output.matchAll(/(positive|negative|neutral) (\S+)/g), ([, label, confidence]) => ({
    label: label as Label,
    confidence: Number(confidence),
  }));
}

const fastText: Contender = async (texts, tweets) => {
  const model = await fastTextModel();
  const [starting, whole] = race([fastTextTest(model, [], "none.txt"), fastTextTest(model, tweets)]);
  const answers = answersIn(outputOf(["fasttext", "predict-prob", model, fileOf("texts.txt", texts.map(forFastText))]));
  const rate = tweets.length / (whole.seconds - starting.seconds);
  return { name: "fastText", answers, rate, bytes: statSync(model).size };
};

const TF_IDF_SVM = `import json, pickle, sys, time
from sklearn.calibration import CalibratedClassifierCV
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_union
from sklearn.svm import LinearSVC
from sklearn.utils.class_weight import compute_sample_weight
given = json.load(open(sys.argv[1]))
words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), min_df=2, sublinear_tf=True)
features, svm = make_union(words, letters), CalibratedClassifierCV(LinearSVC(C=0.1), ensemble=False)
svm.fit(features.fit_transform(given["training"]), given["labels"], compute_sample_weight("balanced", given["labels"]))
words.stop_words_ = letters.stop_words_ = None
start = time.time()
svm.predict_proba(features.transform(given["tweets"]))
print(time.time() - start, len(pickle.dumps((features, svm))))
for row in svm.predict_proba(features.transform(given["texts"])): print(svm.classes_[row.argmax()], row.max())`;

const tfIdfSvm: Contender = async (texts, tweets) => {
  const examples = await semevalTraining();
  const [training, labels] = [examples.map(({ text }) => text), examples.map(({ label }) => label)];
  const given = fileOf("given.json", [JSON.stringify({ training, labels, texts, tweets })]);
  const output = outputOf(onOneCore([PYTHON, "-c", TF_IDF_SVM, given]));
  const [seconds, bytes] = output.split(/\s/, 2).map(Number);
  return { name: "TF-IDF SVM", answers: answersIn(output), rate: tweets.length / seconds, bytes };
};

export const CONTENDERS: readonly Contender[] = [undertone, tfIdfSvm, fastText, ...wordLists];
