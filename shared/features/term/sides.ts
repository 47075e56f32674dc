import { combine, hashText } from "../../tables/hash.ts";
import type { Sink, TextGroup } from "../feature-group.ts";
import type { ParsedTokens } from "../parsed-tokens.ts";
import { OnceSink } from "../presence.ts";

/** Emits the features of a span: the indexes of some tokens in text order, with a hashtag's words right after it. */
export type SpanFeatures = (tokens: ParsedTokens, span: readonly number[], sink: Sink) => void;

/** The part of a text that a group reads: the target phrase, or its context. */
export interface Side {
  readonly name: string;
  readonly weight: number;
  spanOf(tokens: ParsedTokens): readonly number[];
}

/** A side finds its span once for all the groups that read it. Each text that is read gets a new `target`. */
function sideOf(name: string, weight: number, find: Side["spanOf"]): Side {
  let target: ParsedTokens["target"] | undefined;
  let span: readonly number[] = [];
  return {
    name,
    weight,
    spanOf(tokens) {
      if (tokens.target !== target) span = find(tokens);
      target = tokens.target;
      return span;
    },
  };
}

function indexesWhere(tokens: ParsedTokens, isInside: (index: number) => boolean): number[] {
  const span: number[] = [];
  for (let index = 0, part = tokens.ownCount; index < tokens.ownCount; index++) {
    if (isInside(index)) span.push(index);
    for (; part < tokens.count && tokens.ownerOf(part) === index; part++) if (isInside(index)) span.push(part);
  }
  return span;
}

function isInTarget(tokens: ParsedTokens, index: number): boolean {
  const owner = tokens.ownerOf(index);
  return owner >= tokens.target[0] && owner <= tokens.target[1];
}

/** Whether two tokens are both in the target, or both in its context. */
export function areOnOneSide(tokens: ParsedTokens, one: number, other: number): boolean {
  return isInTarget(tokens, one) === isInTarget(tokens, other);
}

export const TARGET = sideOf("target", 1, (tokens) => indexesWhere(tokens, (index) => isInTarget(tokens, index)));

/** The tokens outside the target, up to `reach` on either side of it. */
export function context(reach: number, weight: number): Side {
  return sideOf("context", weight, (tokens) => {
    const [first, last] = tokens.target;
    return indexesWhere(
      tokens,
      (index) => (index < first && index >= first - reach) || (index > last && index <= last + reach),
    );
  });
}

/** The side without the words for people, places and groups, so that they cannot change a label. */
export function blindTo(blind: Uint8Array | undefined, { name, weight, spanOf }: Side): Side {
  return sideOf(name, weight, (tokens) => spanOf(tokens).filter((index) => !blind?.[tokens.ids[index]]));
}

/** The features of one side, kept apart from the other side's. With `once`, each is present or absent. */
export function onSide(side: Side, name: string, features: SpanFeatures, { once = false } = {}): TextGroup {
  const salt = hashText(side.name);
  const onceSink = new OnceSink();
  let target: Sink;
  const salted: Sink = {
    focus: (first, last, weight) => target.focus(first, last, weight * side.weight),
    add: (feature, value) => target.add(combine(salt, feature), value),
  };
  return {
    name: `${side.name}/${name}`,
    scope: "text",
    emit(tokens, sink) {
      const span = side.spanOf(tokens);
      target = once ? onceSink.over(sink) : sink;
      if (span.length > 0) features(tokens, span, salted);
    },
  };
}

/** Attributes the features that follow to the whole span. */
export function focusOn(tokens: ParsedTokens, span: readonly number[], sink: Sink): void {
  sink.focus(tokens.ownerOf(span[0]), tokens.ownerOf(span[span.length - 1]), 1);
}
