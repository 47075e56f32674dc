import type { Target } from "../labels.ts";
import { Parser } from "../syntax/parser.ts";
import { Tagger } from "../syntax/tagger.ts";
import { hashText } from "../tables/hash.ts";
import { limitNegation } from "../text/negation-reach.ts";
import { Substituter } from "../text/own-words.ts";
import { locateTarget } from "../text/target.ts";
import { TextReader } from "../text/text-reader.ts";
import { Tokenizer } from "../text/tokenizer.ts";
import type { Tokens } from "../text/tokens.ts";
import { CONTEXT_COUNT } from "../text/tokens.ts";
import { UNKNOWN } from "../text/vocabulary.ts";
import type { BigramGroup, ExtremeGroup, Recipe, Sink, TextGroup, WordGroup } from "./feature-group.ts";
import { ParsedTokens } from "./parsed-tokens.ts";
import type { Resources } from "./resources.ts";

/** The feature that every text has once. */
export const BIAS = hashText("bias");

/** Runs a recipe's groups. Training, compiling, scoring and explaining all get their features here. */
export class Extractor {
  readonly tokens: ParsedTokens;
  readonly tokenizer: Tokenizer;
  private readonly reader: TextReader;
  readonly groupNames: readonly string[];
  private readonly blind: Uint8Array;
  private readonly hasTarget: boolean;
  private readonly negationReach?: number;
  readonly substituter?: Substituter;
  private readonly tagger?: Tagger;
  private readonly parser?: Parser;
  private readonly wordGroups: readonly WordGroup[];
  private readonly unknownWordGroups: readonly WordGroup[];
  private readonly bigramGroups: readonly BigramGroup[];
  readonly extremeGroups: readonly ExtremeGroup[];
  private readonly textGroups: readonly TextGroup[];

  /** With `beside`, it works on that one's tokens, so that one batch can hold the texts of both. */
  constructor(recipe: Recipe, resources: Resources, beside?: Extractor) {
    const { parameters, keepsKnownHashtags } = recipe;
    this.tokens = beside?.tokens ?? new ParsedTokens();
    this.tokenizer = beside?.tokenizer ?? new Tokenizer(this.tokens);
    this.reader = new TextReader(
      resources.language,
      resources.vocabulary,
      !keepsKnownHashtags,
      parameters,
      this.tokenizer,
    );
    const groups = recipe.groups(resources, parameters, this.tokens);
    this.groupNames = groups.map(({ name }) => name);
    this.blind = resources.blind ?? new Uint8Array(0);
    this.hasTarget = recipe.needs.includes("target");
    this.negationReach = parameters.negationReach;
    this.substituter = resources.substitutions && new Substituter(resources.substitutions);
    this.tagger = resources.tagger && new Tagger(resources.tagger);
    this.parser = resources.parser && new Parser(resources.parser);
    this.wordGroups = groups.filter((group) => group.scope === "word");
    this.unknownWordGroups = this.wordGroups.filter(({ needsId }) => !needsId);
    this.bigramGroups = groups.filter((group) => group.scope === "bigram");
    this.extremeGroups = groups.filter((group) => group.scope === "extreme");
    this.textGroups = groups.filter((group) => group.scope === "text");
  }

  get compiles(): boolean {
    return this.wordGroups.length + this.bigramGroups.length + this.extremeGroups.length > 0;
  }

  /** The text's tokens, with all that the groups need to know of them. The next call overwrites them. */
  read(text: string, target?: Target): ParsedTokens {
    this.tokenizer.tokenize(text);
    this.endText(text, target);
    return this.analyse(0, 1);
  }

  /** Whether the batch must be analysed before another text is added. */
  get isFull(): boolean {
    return this.textGroups.length > 0 || this.tokenizer.isFull;
  }

  /** Takes the text that the tokenizer has just appended. Only a target needs the text itself. */
  endText(text?: string, target?: Target): void {
    const { tokens } = this;
    this.reader.findWords();
    const run = this.hasTarget && target !== undefined ? locateTarget(text as string, tokens, target) : undefined;
    if (this.hasTarget) tokens.target = run ?? [0, tokens.ownCount - 1];
    this.substituter?.apply(tokens, run);
    this.reader.endText();
  }

  /** Works on the batch's texts from `first` to `end`. */
  analyse(first: number, end: number): ParsedTokens {
    const { tokens } = this;
    this.reader.analyseTexts(first, end, this.groupNames.length > 0);
    if (this.negationReach !== undefined) limitNegation(tokens, this.negationReach);
    if (this.tagger) tokens.tags = this.tagger.tag(tokens);
    if (this.parser) Object.assign(tokens, this.parser.parse(tokens));
    return tokens;
  }

  /** Every feature of the text but BIAS. */
  emitAll(tokens: ParsedTokens, sink: Sink): void {
    for (let index = 0; this.compiles && index < tokens.count; index++) {
      sink.focus(index, index, tokens.weights[index]);
      this.emitWord(tokens, index, sink);
    }
    // A bigram weighs as much as its second token.
    for (let index = 1; this.bigramGroups.length > 0 && index < tokens.count; index++) {
      if (this.isBlind(tokens, index - 1) || this.isBlind(tokens, index)) continue;
      sink.focus(index - 1, index, tokens.weights[index]);
      this.emitBigram(tokens.bigramKeys[index], sink);
    }
    this.emitWhole(tokens, sink);
  }

  /** The features that take the whole text to find. */
  emitWhole(tokens: ParsedTokens, sink: Sink): void {
    for (const group of this.extremeGroups) emitExtremes(group, tokens, sink);
    this.emitText(tokens, sink);
  }

  private isBlind({ ids }: Tokens, index: number): boolean {
    return ids[index] < this.blind.length && this.blind[ids[index]] === 1;
  }

  emitWord(tokens: Tokens, index: number, sink: Sink): void {
    if (this.isBlind(tokens, index)) return;
    for (const group of tokens.ids[index] === UNKNOWN ? this.unknownWordGroups : this.wordGroups) {
      sink.enter?.(group);
      group.emit(tokens, index, sink);
    }
  }

  emitBigram(key: number, sink: Sink): void {
    for (const group of this.bigramGroups) {
      sink.enter?.(group);
      group.emit(key, sink);
    }
  }

  emitText(tokens: ParsedTokens, sink: Sink): void {
    for (const group of this.textGroups) {
      sink.enter?.(group);
      group.emit(tokens, sink);
    }
  }
}

function emitExtremes(group: ExtremeGroup, { count, ids, contexts }: Tokens, sink: Sink): void {
  sink.enter?.(group);
  for (let sign = 1; sign >= -1; sign -= 2) {
    let [extreme, holder] = [0, 0];
    for (let index = 0; index < count; index++) {
      const score = group.scores[ids[index] * CONTEXT_COUNT + contexts[index]];
      if (sign * score <= sign * extreme) continue;
      extreme = score;
      holder = index;
    }
    if (extreme === 0) continue;
    sink.focus(holder, holder, 1);
    group.emit(extreme, sink);
  }
}
