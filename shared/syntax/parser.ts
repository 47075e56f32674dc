import { bestClass, Features, Perceptron, type StoredPerceptron } from "../learn/perceptron.ts";
import { withCapacity } from "../tables/grow.ts";
import type { Tokens } from "../text/tokens.ts";
import { describeArc, describeState } from "./parse-features.ts";
import { ParseState, SHIFT } from "./parse-state.ts";
import { type StoredTagger, Tagger } from "./tagger.ts";
import { PADDING, WordReader } from "./words.ts";

/** Those of Universal Dependencies, without subtypes. */
export const RELATIONS: readonly string[] = `
  acl advcl advmod amod appos aux case cc ccomp compound conj cop csubj dep det discourse dislocated expl fixed flat
  goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum vocative xcomp root
`
  .trim()
  .split(/\s+/);

/** The last relation. It follows from the head, so it is not among the classes that are learned. */
export const ROOT = RELATIONS.length - 1;

export interface StoredParser {
  /** The parser's own, with the treebank's finer tags. */
  readonly tagger: StoredTagger;
  readonly moves: StoredPerceptron;
  readonly relations: StoredPerceptron;
}

/** By token. The arrays are reused, and may be longer than the text. */
export interface Parse {
  /** The index of each token's head, or -1 for the root of a sentence. */
  heads: Int32Array;
  /** Indexes into RELATIONS. */
  relations: Uint8Array;
}

/** A greedy transition-based dependency parser. It makes two moves for each token. */
export class Parser {
  private readonly reader: WordReader;
  private readonly tagger: Tagger;
  private readonly moves: Perceptron;
  private readonly relations: Perceptron;
  private readonly state = new ParseState();
  private readonly features = new Features();
  private readonly result: Parse = { heads: new Int32Array(256), relations: new Uint8Array(256) };

  constructor({ tagger, moves, relations }: StoredParser) {
    this.reader = new WordReader(tagger.profiles);
    this.tagger = new Tagger(tagger);
    this.moves = new Perceptron(moves);
    this.relations = new Perceptron(relations);
  }

  /** Parses the text's own tokens. */
  parse(tokens: Tokens): Readonly<Parse> {
    const { state, features, result } = this;
    const words = this.reader.read(tokens);
    state.start(words, this.tagger.tagWords(words));
    while (state.allowed !== 0) {
      const move = state.depth > 0 ? bestClass(this.moves.score(describeState(state, features)), state.allowed) : SHIFT;
      if (move === SHIFT) state.shift();
      else this.attach(state.headBy(move));
    }
    result.heads = withCapacity(result.heads, words.count);
    result.relations = withCapacity(result.relations, words.count);
    for (let index = 0; index < words.count; index++) {
      const head = state.heads[index + PADDING];
      result.heads[index] = head === state.root ? -1 : head - PADDING;
      result.relations[index] = state.relations[index + PADDING] - 1;
    }
    return result;
  }

  private attach(head: number): void {
    const { state, features, relations } = this;
    state.attach(head, head === state.root ? ROOT : bestClass(relations.score(describeArc(state, head, features))));
  }
}
