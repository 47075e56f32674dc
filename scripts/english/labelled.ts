import { readLabelled } from "../../library/labelled-files.ts";
import type { Sentiment } from "../../shared/labels.ts";
import { type Example, LABELS } from "../../shared/labels.ts";
import { balanceClasses } from "../../shared/learn/cross-validation.ts";
import { dataPath } from "../data-folder.ts";
import { fingerprint } from "./corpora.ts";
import { constructions, scoredTweets, writtenPhrases, writtenTexts } from "./model-labelled.ts";
import { plainSpans, plainWords, strongWords } from "./phrases.ts";

const semeval = (parts: string): string[] => parts.split(" ").map((part) => `semeval/${part}.tsv`);

async function examplesIn(...names: string[]): Promise<Example[]> {
  const seen = new Set<string>();
  const { examples } = await readLabelled(names.map(dataPath));
  return examples.filter(({ text }) => !seen.has(fingerprint(text)) && seen.add(fingerprint(text)));
}

/** The rows of one source, weighing `weight` on average and with every class weighing the same. */
export function asSource(source: string | undefined, weight: number, examples: readonly Example[]): Example[] {
  const weights = balanceClasses(
    Uint8Array.from(examples, ({ label }) => LABELS.indexOf(label as Sentiment)),
    Float64Array.from(examples, (example) => example.weight ?? 1),
  );
  return examples.map((example, row) => ({ ...example, source, weight: weight * weights[row] }));
}

export const CONSTRUCTIONS = "constructions";
/** The kinds whose label follows from their grammar, whatever their subject. */
const GRAMMATICAL = "answered-question denied-complaint denied-fact denied-praise expectation other-views then-and-now";

/** Without the rows that its test file has too. */
async function financeExamples(): Promise<Example[]> {
  const tested = new Set((await examplesIn("other-labelled/finance-test.tsv")).map(({ text }) => fingerprint(text)));
  return (await examplesIn("other-labelled/finance-train.tsv.gz")).filter(({ text }) => !tested.has(fingerprint(text)));
}

export async function labelledExamples(): Promise<Example[]> {
  const tweets = semeval("2013-train 2013-dev 2015-train 2015-test 2016-train 2016-dev 2016-devtest 2016-test");
  return [
    // SemEval has no source name: the model's bias is the one for its annotators' idea of neutral.
    asSource(undefined, 1, await examplesIn(...tweets)),
    asSource("kaggle", 0.5, await examplesIn("other-labelled/kaggle-train.tsv", "other-labelled/kaggle-test.tsv")),
    asSource("goemotions", 0.3, await examplesIn("other-labelled/goemotions-train.tsv")),
    asSource("sst", 0.2, await examplesIn("sst2/train.tsv")),
    asSource("scored", 0.65, scoredTweets()),
    asSource("written", 0.7, await writtenTexts()),
    asSource("finance", 0.5, await financeExamples()),
    asSource("figurative", 0.8, await constructions("calm-complaint idiom sarcastic-thanks slang solved-problem")),
    asSource(CONSTRUCTIONS, 0.4, await constructions(GRAMMATICAL)),
  ].flat();
}

export async function termExamples(): Promise<Example[]> {
  const { examples } = await readLabelled(semeval("2013-term-train 2013-term-dev").map(dataPath), { terms: true });
  const written = await writtenPhrases();
  const weighing = (weight: number, rows: readonly Example[], source?: string): Example[] =>
    rows.map((row) => ({ ...row, weight, source }));
  return [
    // SemEval's annotators call many a plain word positive or negative, so the bias is that of the written phrases.
    weighing(1, examples, "semeval"),
    weighing(0.6, plainSpans(examples), "semeval"),
    weighing(5, written),
    weighing(2, plainWords(written)),
    weighing(1, await writtenTexts()),
    weighing(0.5, strongWords()),
  ].flat();
}
