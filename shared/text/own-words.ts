import { InputError, quote } from "../errors.ts";
import type { Language } from "./language.ts";
import { hashTerm } from "./normal-forms.ts";
import { splitterOf } from "./text-reader.ts";
import { MUTED, type Tokens, WORD } from "./tokens.ts";

export const POLARITIES = ["positive", "negative", "muted"] as const;
export type Polarity = (typeof POLARITIES)[number];

/** A user's word or phrase. */
export interface OwnWord {
  readonly term: string;
  readonly polarity: Polarity;
}

/** A phrase's normal forms, and the word that a model is to read in its place: none, if it is muted. */
export type Substitution = readonly [forms: readonly string[], standIn: string];

export function substitutionsFor(
  words: readonly OwnWord[],
  standIns: Record<Polarity, string>,
  language: Language,
): Substitution[] {
  const formsOf = splitterOf(language);
  const byTerm = new Map<string, Polarity>();
  for (const { term, polarity } of words) {
    const forms = formsOf(term).join(" ");
    if (forms === "") throw new InputError("One of the words is empty. Remove it.");
    if (!POLARITIES.includes(polarity)) {
      throw new InputError(`${quote(term)} has the polarity ${quote(String(polarity))}. Use ${POLARITIES.join(", ")}.`);
    }
    if ((byTerm.get(forms) ?? polarity) !== polarity)
      throw new InputError(`${quote(term)} has two polarities. Keep one.`);
    byTerm.set(forms, polarity);
  }
  return [...byTerm].map(([forms, polarity]) => [forms.split(" "), standIns[polarity]]);
}

/**
 * Puts a word that the model knows in the place of each of the user's. Negation, "but" and intensifiers then
 * work on the user's word as they do on that one, with no retraining.
 */
export class Substituter {
  /** By the hash of the first token, the longest phrase first. */
  private readonly phrases = new Map<number, { hashes: number[]; standIn: string }[]>();

  constructor(substitutions: readonly Substitution[]) {
    for (const [forms, standIn] of substitutions.toSorted((a, b) => b[0].length - a[0].length)) {
      const hashes = forms.map(hashTerm);
      this.phrases.set(hashes[0], [...(this.phrases.get(hashes[0]) ?? []), { hashes, standIn }]);
    }
  }

  /** Works on the text that was just appended. A phrase must lie wholly inside any `target`, or wholly outside. Returns whether it found any. */
  apply(tokens: Tokens, target?: readonly [first: number, last: number], mutesAll = false): boolean {
    const { count, hashes, kinds, flags } = tokens;
    const first = tokens.textStarts[tokens.textCount - 1];
    let forms: string[] | undefined;
    for (let index = first; index < count; index++) {
      const limit = !target || index > target[1] ? count : index < target[0] ? target[0] : target[1] + 1;
      const match = this.phrases
        .get(hashes[index])
        ?.find((phrase) => phrase.hashes.every((hash, at) => index + at < limit && hashes[index + at] === hash));
      if (!match) continue;
      forms ??= Array.from({ length: count - first }, (_, at) => tokens.form(first + at));
      const end = index + match.hashes.length;
      const standIn = mutesAll ? "" : match.standIn;
      forms.fill("", index - first, end - first)[index - first] = standIn;
      kinds.fill(MUTED, index, end)[index] = standIn ? WORD : MUTED;
      flags.fill(0, index, end);
      index = end - 1;
    }
    if (forms) tokens.setForms(forms, first);
    return forms !== undefined;
  }
}
