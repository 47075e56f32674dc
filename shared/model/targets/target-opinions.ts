import { InputError, option } from "../../errors.ts";
import { UNKNOWN_LABEL } from "../../labels.ts";
import type { Opinion, TargetResult } from "../scoring/result.ts";
import { excerptAround } from "./excerpt.ts";
import { type Mention, type NamedTarget, TargetList } from "./target-list.ts";
import { MOST_MENTIONS, type TargetJudge } from "./target-scorer.ts";

export interface TargetOptions {
  /** Each that the text mentions gets an answer. A list is prepared on its first use, so keep it and do not change it. */
  readonly targets?: readonly NamedTarget[];
  /** The text's own target, which is answered first, mentioned or not. An empty one is none. */
  readonly target?: string;
}

const NO_TARGETS: readonly NamedTarget[] = [];

/** Whether a text's own target is one, and not an empty cell. */
export const namesTarget = (target = ""): boolean => /[^\s\p{Cc}\p{Cf}\p{M}]/u.test(target);

/** The name of the text's own target, if it has one, and every target's mentions. */
export function findTargets(
  text: string,
  { targets = NO_TARGETS, target = "" }: TargetOptions,
): { own?: string; mentions: Mention[] } {
  if (typeof target !== "string") throw new InputError(`Give ${option("target")} as one name.`);
  const list = TargetList.of(targets);
  if (!namesTarget(target)) return { mentions: list.mentionsIn(text) };
  const own = list.nameOf(target);
  if (own !== undefined) return { own, mentions: list.mentionsIn(text) };
  const also = new TargetList([target]);
  return { own: also.names[0], mentions: list.mentionsIn(text, also) };
}

/** The text's own target, and then the others in the order of their first mentions. `whole` is the whole text's answer. */
export function targetOpinions(
  scorer: TargetJudge,
  text: string,
  whole: Opinion,
  options: TargetOptions,
): TargetResult[] {
  const { own, mentions } = findTargets(text, options);
  const byName = new Map<string, number[]>();
  if (own !== undefined) byName.set(own, []);
  for (let at = 0; at < mentions.length; at++) {
    const indexes = byName.get(mentions[at].name);
    if (!indexes) byName.set(mentions[at].name, [at]);
    else if (indexes.length < MOST_MENTIONS) indexes.push(at);
  }
  const results: TargetResult[] = [];
  for (const [name, indexes] of byName) {
    const near = indexes.length > 0 && whole.label !== UNKNOWN_LABEL && excerptAround(text, mentions, indexes);
    const { label, score, probabilities } = near
      ? scorer.decide(near.text, near.mentions, near.others).toOpinion()
      : whole;
    results.push({ name, label, score, probabilities });
  }
  return results;
}
