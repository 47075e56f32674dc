import type { Passage } from "../../context/layer.ts";
import { LayerRunner } from "../../context/layer-runner.ts";
import { LABELS } from "../../labels.ts";
import { unchanged } from "../../learn/calibration.ts";
import { hashTerm } from "../../text/normal-forms.ts";
import { idsIn } from "../../text/tokens.ts";
import { idsOf } from "../../text/vocabulary.ts";
import type { Classifier } from "../classifier.ts";
import type { ModelData } from "../format/model-data.ts";
import { Verdict } from "../scoring/result.ts";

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
const MOST_MENTIONS = 8;

export const scoresTargets = ({ targets, classes }: ModelData): boolean =>
  targets !== undefined && classes.join() === LABELS.join();

/** Turns a text and a target's mentions into what the layers for targets read. */
export class TargetReader {
  private readonly whole: Classifier;
  private readonly language?: string;
  private readonly maskId: number;

  constructor({ resources, languages }: ModelData, whole: Classifier) {
    this.whole = whole;
    this.language = languages[0];
    this.maskId = idsOf(resources.vocabulary).get(hashTerm(TARGET_MASK));
  }

  /** One for each mention. Each is given the whole text's logits. */
  passagesOf(text: string, mentions: readonly Span[], others: readonly Span[]): Passage[] {
    const { extractor, scorer } = this.whole;
    extractor.tokens.clear();
    scorer.add(masked(text, mentions, others), undefined, this.language);
    scorer.score();
    const [positive, negative, neutral] = scorer.takeVerdict(0).logits;
    const mean = (positive + negative + neutral) / 3;
    const [ids, given] = [idsIn(extractor.tokens), [1, positive - mean, negative - mean, neutral - mean]];
    const passages: Passage[] = [];
    for (let focus = 0; focus < ids.length && passages.length < MOST_MENTIONS; focus++)
      if (ids[focus] === this.maskId) passages.push({ ids, focus, given });
    return passages;
  }
}

function masked(text: string, mentions: readonly Span[], others: readonly Span[]): string {
  const spans = [
    ...mentions.map((span) => ({ span, mask: TARGET_MASK })),
    ...others.map((span) => ({ span, mask: OTHER_MASK })),
  ].sort((a, b) => a.span.from - b.span.from);
  let [result, done] = ["", 0];
  for (const { span, mask } of spans) {
    result += `${text.slice(done, span.from)} ${mask} `;
    done = span.to;
  }
  return result + text.slice(done);
}

/** Says what a text thinks of a target: the mean logits of the model's layers for targets, over its mentions. */
export class TargetScorer {
  private readonly reader: TargetReader;
  private readonly runners: readonly LayerRunner[];
  private readonly verdict: Verdict;
  private readonly margins = new Float64Array(LABELS.length);

  constructor(data: ModelData, whole: Classifier) {
    this.reader = new TargetReader(data, whole);
    this.runners = (data.targets ?? []).map((layer) => new LayerRunner(layer, data.resources));
    this.verdict = new Verdict(LABELS, data.classShares, unchanged(LABELS.length));
  }

  /** The next call overwrites the verdict. */
  decide(text: string, mentions: readonly Span[], others: readonly Span[]): Verdict {
    const { margins, runners } = this;
    const passages = this.reader.passagesOf(text, mentions, others);
    margins.fill(0);
    for (const passage of passages) {
      for (const runner of runners) {
        const logits = runner.logitsOf(passage);
        for (let k = 0; k < margins.length; k++) margins[k] += logits[k] / (passages.length * runners.length);
      }
    }
    return this.verdict.decide(margins);
  }
}
