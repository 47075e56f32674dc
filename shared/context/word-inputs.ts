import type { Resources } from "../features/resources.ts";
import { rolesOf } from "../text/language.ts";
import { hashTerm } from "../text/normal-forms.ts";
import { AFFIRMATIVE, CONTEXT_COUNT, CONTRAST, INTENSIFIER, NEGATED, NEGATOR, STOP_WORD } from "../text/tokens.ts";
import { idsOf, wordsOf } from "../text/vocabulary.ts";

/** An input is a signed byte, of which this is one standard deviation. */
export const INPUT_UNIT = 32;

const ROLES = { negator: NEGATOR, "stop word": STOP_WORD, contrast: CONTRAST, intensifier: INTENSIFIER };
const SHAPES = { hashtag: /^#./, number: /^\d/, picture: /^\p{Extended_Pictographic}/u, sign: /^[^\p{L}\d#]/u };

type Fact = readonly [name: string, of: (id: number) => number];

/** All that the network is told of a word: its vector, its lexicon scores, its roles and its shape. */
export class WordInputs {
  /** By these, a network finds its weights again when the resources have changed. */
  readonly names: readonly string[];
  private readonly vectors: Int8Array;
  private readonly dimensions: number;
  private readonly facts: readonly Fact[];

  constructor({ vocabulary, vectors, lexicons, language }: Resources) {
    const [words, ids] = [["", ...wordsOf(vocabulary)], idsOf(vocabulary)];
    const roles = new Map([...rolesOf(language)].map(([word, role]) => [ids.get(hashTerm(word)), role]));
    this.vectors = vectors?.values ?? new Int8Array(0);
    this.dimensions = vectors?.dimensions ?? 0;
    this.facts = [
      ["bias", () => 1],
      ["rarity", (id) => Math.log2(id + 1) / 4 - 2],
      ...Object.entries(ROLES).map(([name, role]): Fact => [name, (id) => ((roles.get(id) ?? 0) & role ? 3 : 0)]),
      ...Object.entries(SHAPES).map(([name, shape]): Fact => [name, (id) => (shape.test(words[id]) ? 2 : 0)]),
      ...lexicons.flatMap(({ name, unigrams, typicalScore, hasContexts }): Fact[] => {
        const score = (id: number, context: number): number => unigrams[id * CONTEXT_COUNT + context] / typicalScore;
        const sides: Fact[] = [
          [`${name} positive`, (id) => 1.5 * Math.max(0, score(id, AFFIRMATIVE))],
          [`${name} negative`, (id) => 1.5 * Math.max(0, -score(id, AFFIRMATIVE))],
        ];
        return hasContexts ? [...sides, [`${name} negated`, (id) => score(id, NEGATED)]] : sides;
      }),
    ];
    this.names = [
      ...Array.from({ length: this.dimensions }, (_, axis) => `vector ${axis}`),
      ...this.facts.map(([name]) => name),
    ];
  }

  hasVector(id: number): boolean {
    return id * this.dimensions < this.vectors.length;
  }

  /** In the order of `names`. */
  write(id: number, to: Int8Array, at: number): void {
    const { vectors, dimensions, facts } = this;
    if (this.hasVector(id)) to.set(vectors.subarray(id * dimensions, (id + 1) * dimensions), at);
    else to.fill(0, at, at + dimensions);
    for (let fact = 0; fact < facts.length; fact++)
      to[at + dimensions + fact] = Math.max(-127, Math.min(127, Math.round(INPUT_UNIT * facts[fact][1](id))));
  }
}
