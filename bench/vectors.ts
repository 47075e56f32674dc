import { readFileSync, writeFileSync } from "node:fs";
import { textsOf } from "../scripts/data-folder.ts";
import { learnVectors, SKIP_GRAM_DEFAULTS } from "../shared/learn/skip-gram.ts";
import { TokenCorpus } from "../shared/learn/token-corpus.ts";
import { normalForms } from "../shared/text/normal-forms.ts";
import { Tokenizer } from "../shared/text/tokenizer.ts";
import { report, run, scratch, secondsOf, times } from "./measure.ts";

const MIN_COUNT = 8;

// Both get the same tokens and settings. fastText gets no subwords, which would slow it several times.
const input = scratch("tokens.txt");
const tweets = textsOf("corpora/general-2017.txt.gz").slice(0, 200_000);
writeFileSync(input, tweets.map((text) => normalForms(text).join(" ")).join("\n"));
const { dimensions, window, negatives, epochs, learningRate, sampling } = SKIP_GRAM_DEFAULTS;
const flags = `-dim ${dimensions} -ws ${window} -neg ${negatives} -epoch ${epochs} -lr ${learningRate} -t ${sampling} -minCount ${MIN_COUNT} -maxn 0`;

const [one, two] = ["1", "2"].map(
  (threads) =>
    run([
      "fasttext",
      "skipgram",
      "-input",
      input,
      "-output",
      scratch("vectors"),
      ...flags.split(" "),
      "-thread",
      threads,
    ]).seconds,
);
const ours = secondsOf(() => {
  const [tokenizer, corpus] = [new Tokenizer(), new TokenCorpus()];
  for (const line of readFileSync(input, "utf8").split("\n")) corpus.add(tokenizer.tokenize(line));
  learnVectors(corpus.numbered(MIN_COUNT), SKIP_GRAM_DEFAULTS);
});

report(`Skip-gram vectors of ${tweets.length} tweets`, [
  ["Undertone, one thread", `${ours.toFixed(1)} s`, ""],
  ["fasttext skipgram, one thread", `${one.toFixed(1)} s`, times(one / ours)],
  ["fasttext skipgram, two threads", `${two.toFixed(1)} s`, times(two / ours)],
]);
