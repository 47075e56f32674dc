import { BIAS_ALONE, type Passage } from "../../context/layer.ts";
import { LayerRunner } from "../../context/layer-runner.ts";
import { LABELS } from "../../labels.ts";
import { softmax, unchanged } from "../../learn/calibration.ts";
import { hashTerm } from "../../text/normal-forms.ts";
import { sentencesIn } from "../../text/sentences.ts";
import { idsIn } from "../../text/tokens.ts";
import { idsOf } from "../../text/vocabulary.ts";
import type { ModelData, TargetHead } from "../format/model-data.ts";
import { Verdict } from "../scoring/result.ts";
import type { Scorer } from "../scoring/scorer.ts";

/** As in `text.slice(from, to)`. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** The word that is read in place of the target, so that its name cannot sway the answer. The vocabulary has it. */
export const TARGET_MASK = "undertonetarget";
/** Likewise for the other targets. The vocabulary lacks it. */
const OTHER_MASK = "undertoneother";
/** Each takes a reading of the whole text. */
export const MOST_MENTIONS = 8;

export const scoresTargets = ({ targets, classes }: ModelData): boolean =>
  targets !== undefined && classes.join() === LABELS.join();

/** Turns a text and a target's mentions into what the layers for targets read. */
export class TargetReader {
  private readonly whole: Scorer;
  private readonly language?: string;
  private readonly maskId: number;
  private readonly aspects: ReadonlySet<string>;

  constructor(whole: Scorer, aspects: readonly string[]) {
    const { resources, languages } = whole.own.data;
    this.aspects = new Set(aspects);
    this.whole = whole;
    this.language = languages[0];
    this.maskId = idsOf(resources.vocabulary).get(hashTerm(TARGET_MASK));
  }

  /** One for each mention. Each is given the whole text's logits. */
  passagesOf(text: string, mentions: readonly Span[], others: readonly Span[]): Passage[] {
    const [positive, negative, neutral] = this.whole.decide(
      this.masked(text, mentions, others),
      undefined,
      this.language,
    ).logits;
    const mean = (positive + negative + neutral) / 3;
    const [ids, given] = [idsIn(this.whole.tokens), [...BIAS_ALONE, positive - mean, negative - mean, neutral - mean]];
    const passages: Passage[] = [];
    for (let focus = 0; focus < ids.length && passages.length < MOST_MENTIONS; focus++)
      if (ids[focus] === this.maskId) passages.push({ ids, focus, given });
    return passages;
  }

  private masked(text: string, mentions: readonly Span[], others: readonly Span[]): string {
    const spans = [
      ...mentions.map((span) => ({ ...span, mask: TARGET_MASK })),
      ...others.map((span) => ({ ...span, mask: "" })),
    ].sort((a, b) => a.from - b.from);
    let [result, done] = ["", 0];
    for (const { from, to, mask } of spans) {
      const noun = nounOf(text.slice(from, to));
      const words = this.aspects.has(noun) ? `${noun} ${mask}` : mask || OTHER_MASK;
      result += `${text.slice(done, from)} ${words} `;
      done = to;
    }
    return result + text.slice(done);
  }
}

/** The last word of a mention, unless capitals show it to be part of a name. */
export function nounOf(mention: string): string {
  return /^\p{L}[^\p{Lu}]*$/u.test(mention) ? (mention.split(" ").at(-1) as string).toLowerCase() : "";
}

/** A layer for targets has the three sentiments, and then a class for "whatever the whole text says". */
export const TARGET_CLASS_COUNT = LABELS.length + 1;

export interface TargetJudge {
  /** The next call overwrites the verdict. */
  decide(text: string, mentions: readonly Span[], others: readonly Span[]): Verdict;
}

/** For a language that has no layers for targets: a target gets the answer of the sentences that mention it. */
export const bySentences = (scorer: Scorer, language: string): TargetJudge => ({
  decide(text, mentions) {
    const mentioning = sentencesIn(text).filter(({ start, end }) =>
      mentions.some(({ from, to }) => from < end && to > start),
    );
    return scorer.decide(mentioning.map(({ start, end }) => text.slice(start, end)).join(" "), undefined, language);
  },
});

/** Says what a text thinks of a target, by the mean logits of the model's layers for targets over its mentions. */
export class TargetScorer implements TargetJudge {
  private readonly reader: TargetReader;
  private readonly runners: readonly LayerRunner[];
  private readonly verdict: Verdict;

  constructor(whole: Scorer) {
    const { data } = whole.own;
    const { layers, aspects } = data.targets as TargetHead;
    this.reader = new TargetReader(whole, aspects);
    this.runners = layers.map((layer) => new LayerRunner(layer, data.resources));
    this.verdict = new Verdict(LABELS, data.classShares, unchanged(LABELS.length));
  }

  decide(text: string, mentions: readonly Span[], others: readonly Span[]): Verdict {
    const { runners } = this;
    const passages = this.reader.passagesOf(text, mentions, others);
    const own = new Float64Array(TARGET_CLASS_COUNT);
    for (const passage of passages) {
      for (const runner of runners) {
        const logits = runner.logitsOf(passage);
        for (let k = 0; k < own.length; k++) own[k] += logits[k] / (passages.length * runners.length);
      }
    }
    const whole = Float64Array.from(passages[0].given).subarray(BIAS_ALONE.length);
    softmax(own);
    softmax(whole);
    return this.verdict.decide(whole.map((chance, k) => Math.log(own[k] + own[LABELS.length] * chance)));
  }
}
