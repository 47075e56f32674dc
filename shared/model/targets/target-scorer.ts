import { BIAS_ALONE, type Passage } from "../../context/layer.ts";
import { LayerRunner } from "../../context/layer-runner.ts";
import { LABELS } from "../../labels.ts";
import { softmax, unchanged } from "../../learn/calibration.ts";
import { hashTerm } from "../../text/normal-forms.ts";
import { sentencesIn } from "../../text/sentences.ts";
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
  targets !== undefined && classes.length === LABELS.length && LABELS.every((label, k) => label === classes[k]);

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

  /** One for each mention. Each is given the whole text's logits. Both lists must be in the text's order. */
  passagesOf(text: string, mentions: readonly Span[], others: readonly Span[]): Passage[] {
    return this.read(text, mentions, others).map((passage) => ({ ...passage, ids: passage.ids.slice() }));
  }

  /** The same without copying, so the scorer's next text overwrites them. */
  read(text: string, mentions: readonly Span[], others: readonly Span[]): Passage[] {
    const { logits } = this.whole.decide(this.masked(text, mentions, others), undefined, this.language);
    const mean = (logits[0] + logits[1] + logits[2]) / 3;
    const given = [BIAS_ALONE[0], logits[0] - mean, logits[1] - mean, logits[2] - mean];
    const ids = this.whole.tokens.ids.subarray(0, this.whole.tokens.count);
    const passages: Passage[] = [];
    for (let focus = 0; focus < ids.length && passages.length < MOST_MENTIONS; focus++)
      if (ids[focus] === this.maskId) passages.push({ ids, focus, given });
    return passages;
  }

  private masked(text: string, mentions: readonly Span[], others: readonly Span[]): string {
    let result = "";
    let done = 0;
    for (let own = 0, other = 0; own < mentions.length || other < others.length; ) {
      const isOwn = other === others.length || (own < mentions.length && mentions[own].from <= others[other].from);
      const { from, to } = isOwn ? mentions[own++] : others[other++];
      const mask = isOwn ? TARGET_MASK : "";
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
  return /^\p{L}[^\p{Lu}]*$/u.test(mention) ? mention.slice(mention.lastIndexOf(" ") + 1).toLowerCase() : "";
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
  private readonly runner: LayerRunner;
  private readonly verdict: Verdict;
  private readonly own = new Float64Array(TARGET_CLASS_COUNT);
  private readonly whole = new Float64Array(LABELS.length);

  constructor(whole: Scorer) {
    const { data } = whole.own;
    const { layers, aspects } = data.targets as TargetHead;
    this.reader = new TargetReader(whole, aspects);
    this.runner = new LayerRunner(layers, data.resources);
    this.verdict = new Verdict(LABELS, data.classShares, unchanged(LABELS.length));
  }

  decide(text: string, mentions: readonly Span[], others: readonly Span[]): Verdict {
    const { runner, own, whole } = this;
    const passages = this.reader.read(text, mentions, others);
    own.fill(0);
    for (const passage of passages) {
      const logits = runner.logitsOf(passage);
      for (let k = 0; k < own.length; k++) own[k] += logits[k] / passages.length;
    }
    for (let k = 0; k < whole.length; k++) whole[k] = passages[0].given[BIAS_ALONE.length + k];
    softmax(own);
    softmax(whole);
    for (let k = 0; k < whole.length; k++) whole[k] = Math.log(own[k] + own[LABELS.length] * whole[k]);
    return this.verdict.decide(whole);
  }
}
