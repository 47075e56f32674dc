import type { Label, Sentiment } from "../labels.ts";
import { UNDETERMINED } from "../languages/codes.ts";
import { Identifier, type StoredIdentifier } from "../languages/identifier.ts";
import type { Language } from "../text/language.ts";
import { hashTerm } from "../text/normal-forms.ts";
import { TermTable } from "../text/term-table.ts";
import { TextReader } from "../text/text-reader.ts";
import { AFFIRMATIVE, MENTION, NEGATED, type Tokens } from "../text/tokens.ts";
import { encodeBlock } from "./count-blocks.ts";
import { Counts, NO_TERM, termOf, wordOf } from "./counts.ts";
import { Occurrences, PARTITIONS } from "./occurrences.ts";
import { PairCounter } from "./pair-counter.ts";
import type { Seeds } from "./seeds.ts";
import { SeenTerms } from "./seen-terms.ts";
import { emptyTally } from "./tally.ts";

export interface CounterSettings {
  readonly language: Language;
  /** Without seeds, each post brings its own label. */
  readonly seeds?: Seeds;
  /** With an identifier, posts in other languages than English are dropped. */
  readonly identifier?: StoredIdentifier;
  /** Whether to count non-contiguous pairs too. */
  readonly pairs?: boolean;
}

/** Counts that are kept for later go by this. Raise it when the same posts and settings would give other counts. */
export const COUNTING_VERSION = 2;

const POSITIVE = 1;
const NEGATIVE = 2;
const OUTCOME_BY_SEEDS = ["unlabelled", "positive", "negative", "mixed"] as const;

/**
 * Labels posts and counts their terms (Kiritchenko et al. §4.2 to §4.4). A post counts once for a term, in the context
 * where it first has it. So repeating a term cannot make it strong, and its contexts' counts add up to its posts.
 */
export class Counter {
  readonly tally = emptyTally();
  private readonly occurrences = new Occurrences();
  private readonly seen = new SeenTerms();
  private readonly rt = hashTerm("rt");
  private readonly reader: TextReader;
  private readonly seeds?: TermTable;
  private readonly identifier?: Identifier;
  private readonly pairs?: PairCounter;

  constructor({ language, seeds, identifier, pairs }: CounterSettings) {
    // An identifier's tables would pile up in the shared reader's memory.
    this.reader = new TextReader(language);
    this.identifier = identifier && new Identifier(identifier, this.reader.tokens, ["en"]);
    this.seeds =
      seeds &&
      TermTable.of([
        ...seeds.positive.map((seed) => [seed, POSITIVE] as const),
        ...seeds.negative.map((seed) => [seed, NEGATIVE] as const),
      ]);
    this.pairs = pairs ? new PairCounter(this.occurrences, this.seeds) : undefined;
  }

  stage(bytes: Uint8Array): void {
    this.reader.tokenizer.stage(bytes);
  }

  add(bytes: Uint8Array, start: number, end: number, label?: Label): void {
    const tokens = this.reader.tokenizer.tokenizeBytes(bytes, start, end);
    const outcome = this.isRetweet(tokens)
      ? "retweets"
      : ((label as Sentiment | undefined) ?? this.labelBySeeds(tokens));
    if (outcome !== "positive" && outcome !== "negative") this.tally[outcome]++;
    else if (this.isForeign()) this.tally.notEnglish++;
    else if (outcome === "positive") {
      this.tally.positive++;
      this.tally.positiveTokens += this.count(tokens, 1);
    } else {
      this.tally.negative++;
      this.tally.negativeTokens += this.count(tokens, 0);
    }
  }

  /** All the counts so far. */
  finish(): Counts {
    const counts = new Counts(this.occurrences.words);
    for (let partition = 0; partition < PARTITIONS; partition++) this.occurrences.countInto(counts, partition);
    return counts;
  }

  /** The same, as a block for each partition. */
  blocks(): Uint8Array[] {
    const counts = new Counts(this.occurrences.words);
    return Array.from({ length: PARTITIONS }, (_, partition) => {
      counts.clear();
      this.occurrences.countInto(counts, partition);
      return encodeBlock(counts);
    });
  }

  private isForeign(): boolean {
    const language = this.identifier?.identify() ?? UNDETERMINED;
    return language !== "en" && language !== UNDETERMINED;
  }

  private isRetweet({ count, hashes, kinds }: Tokens): boolean {
    for (let index = 1; index < count; index++)
      if (hashes[index - 1] === this.rt && kinds[index] === MENTION) return true;
    return false;
  }

  private labelBySeeds({ count, hashes }: Tokens): (typeof OUTCOME_BY_SEEDS)[number] {
    let found = 0;
    for (let index = 0; index < count; index++) found |= this.seeds?.get(hashes[index]) ?? 0;
    return OUTCOME_BY_SEEDS[found];
  }

  /** Returns how many different words it counted. A seed is no evidence for the label that it gave. */
  private count(tokens: Tokens, isPositive: number): number {
    this.reader.analyse();
    this.pairs?.add(tokens, isPositive);
    const { count, hashes, forms, offsets, contexts } = tokens;
    const { occurrences, seeds, seen } = this;
    const { words } = occurrences;
    words.touch(hashes, count);
    seen.nextPost();
    let counted = 0;
    for (let index = 0, previous = NO_TERM; index < count; index++) {
      if (seeds?.get(hashes[index])) {
        previous = NO_TERM;
        continue;
      }
      const word = words.intern(hashes[index], forms, offsets[index], offsets[index + 1]);
      const isNew = seen.addWord(wordOf(previous), word);
      if (isNew) {
        occurrences.addOne(termOf(word, contexts[index]), isPositive);
        counted++;
      }
      // Bigrams are not positional.
      const term = termOf(word, contexts[index] === AFFIRMATIVE ? AFFIRMATIVE : NEGATED);
      if (previous !== NO_TERM && (isNew || seen.addBigram(wordOf(previous), word)))
        occurrences.addTwo(hashes[index - 1], previous, term, isPositive);
      previous = term;
    }
    return counted;
  }
}
