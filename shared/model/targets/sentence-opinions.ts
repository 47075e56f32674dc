import { type Sentiment, UNKNOWN_LABEL } from "../../labels.ts";
import { UNDETERMINED } from "../../languages/codes.ts";
import { type Sentence, sentencesIn } from "../../text/sentences.ts";
import { Batch } from "../scoring/batch.ts";
import type { Details, Opinion, SentenceResult } from "../scoring/result.ts";
import type { Scorer } from "../scoring/scorer.ts";

/** A sentence is clearly positive, or clearly negative, from this probability on. */
const CLEAR_PROBABILITY = 0.6;

/** `whole` and `language` are the whole text's. One sentence is too little to tell a language by. */
export function sentenceOpinions(
  scorer: Scorer,
  text: string,
  whole: Opinion,
  language: string,
): Pick<Details, "sentences" | "mixed"> {
  const spans = sentencesIn(text);
  const opinions: Opinion[] = [];
  const isOneSentence = spans.length === 1 && spans[0].end - spans[0].start === text.length;
  if (whole.label !== UNKNOWN_LABEL && !isOneSentence) {
    const given = language === UNDETERMINED ? undefined : language;
    const batch = new Batch(scorer, (verdict) => opinions.push(verdict.toOpinion()), given);
    for (const { start, end } of spans) batch.add(text.slice(start, end));
    batch.flush();
  }
  const sentences = spans.map((span, at) => sentenceResult(span, opinions[at] ?? whole));
  if (whole.score === undefined) return { sentences };
  const has = (side: Sentiment): boolean =>
    opinions.some(({ probabilities }) => (probabilities[side] ?? 0) >= CLEAR_PROBABILITY);
  return { sentences, mixed: has("positive") && has("negative") };
}

/** Spreading the two takes longer than scoring the sentence. */
function sentenceResult({ start, end }: Sentence, { label, score, probabilities }: Opinion): SentenceResult {
  return score === undefined
    ? ({ start, end, label, probabilities } as SentenceResult)
    : { start, end, label, score, probabilities };
}
