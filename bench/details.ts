import { dataRows, textsOf } from "../scripts/data-folder.ts";
import type { Model } from "../shared/model/model.ts";
import { KINDS } from "./inputs.ts";
import { built, report, secondsInTurns, times } from "./measure.ts";

const COUNT = 20_000;

const model: Model = await (await import(built)).loadModel();

/** Each is a string of its own, as in an application. */
const apart = (texts: readonly string[]): string[] => JSON.parse(JSON.stringify(texts.slice(-COUNT)));

function rowOf(name: string, texts: readonly string[], work: (text: string, at: number) => unknown): string[] {
  const [plain, detailed] = secondsInTurns(
    [() => texts.forEach((text) => void model.score(text)), () => texts.forEach((text, at) => void work(text, at))],
    9,
  );
  const rates = [detailed, plain].map((seconds) => (texts.length / seconds).toFixed(0));
  return [name, String(texts.length), ...rates, times(plain / detailed)];
}

function middleWordOf(text: string): string | undefined {
  const words = text.split(" ").filter((word) => /^[a-z]+$/i.test(word));
  return words[words.length >> 1];
}

const tweets = apart(KINDS["the mix"]().filter(middleWordOf));
const terms = tweets.map(middleWordOf);

const onTopics = dataRows("targets/semeval-2017-test-c.tsv.gz");
const targets = [...new Set(onTopics.map(({ target }) => target))];
const mentioning = apart(
  onTopics.map(({ text }) => text).filter((text) => model.score(text, { targets }).targets?.length),
);

// The labelled files are so small that all their words would stay in the cache.
const stream = textsOf("languages/stream-untagged.txt.gz");
const results = model.scoreAll(stream);
const tweetsIn = (language: string): string[] => apart(stream.filter((_, at) => results[at].language === language));

report("Tweets a second, beside a plain `score` of the same tweets", [
  ["call", "tweets", "speed", "score", "ratio"],
  rowOf("explain", tweets, (text) => model.explain(text)),
  rowOf("term: the middle word", tweets, (text, at) => model.score(text, { term: terms[at] })),
  rowOf("sentences", tweets, (text) => model.score(text, { sentences: true })),
  rowOf(`targets: SemEval-2017's ${targets.length} topics, in tweets that mention one`, mentioning, (text) =>
    model.score(text, { targets }),
  ),
  rowOf("the same targets, in ordinary tweets", tweets, (text) => model.score(text, { targets })),
  rowOf("explain, Spanish", tweetsIn("es"), (text) => model.explain(text)),
  rowOf("explain, Japanese", tweetsIn("ja"), (text) => model.explain(text)),
]);
