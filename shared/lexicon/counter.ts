import type { Label } from "../labels.ts";
import { UNDETERMINED } from "../languages/codes.ts";
import { Identifier, type StoredIdentifier } from "../languages/identifier.ts";
import type { Language } from "../text/language.ts";
import { hashTerm } from "../text/normal-forms.ts";
import { TermTable } from "../text/term-table.ts";
import { TextReader } from "../text/text-reader.ts";
import { AFFIRMATIVE, MENTION, NEGATED, type Tokens } from "../text/tokens.ts";
import { encodeBlock, joinBlocks } from "./count-blocks.ts";
import { Counts, NO_TERM, termOf, wordOf } from "./counts.ts";
import { Occurrences, PARTITIONS } from "./occurrences.ts";
import { PairCounter } from "./pair-counter.ts";
import { type Seeds, SIDES } from "./seeds.ts";
import { SeenTerms } from "./seen-terms.ts";
import { addPost, emptyTally, type Tally } from "./tally.ts";

export interface CounterSettings {
  readonly language: Language;
  /** The user's own classes, in place of positive and negative. */
  readonly classes?: readonly Label[];
  /** Without seeds, each post brings its own label. */
  readonly seeds?: Seeds;
  /** With an identifier, posts in other languages than English are dropped. */
  readonly identifier?: StoredIdentifier;
  /** Whether to count non-contiguous pairs too. */
  readonly pairs?: boolean;
}

/** A bucket reuses stored counts only if they are of this version. Raise it when the same posts and settings would give other counts. */
export const COUNTING_VERSION = 2;

/** In place of a class's index, for a post that is dropped. */
type Dropped = "neutral" | "unlabelled" | "mixed" | "retweets";

/**
 * Labels posts and counts their terms (Kiritchenko et al. §4.2 to §4.4). A post counts once for a term, in the context
 * where it first has it. So repeating a term cannot make it strong, and its contexts' counts add up to its posts.
 */
export class Counter {
  readonly tally: Tally;
  private readonly indexes: ReadonlyMap<Label, number>;
  private readonly occurrences: Occurrences;
  private readonly seen = new SeenTerms();
  private readonly rt = hashTerm("rt");
  private readonly reader: TextReader;
  /** One more than the index of each seed's class. */
  private readonly seeds?: TermTable;
  private readonly identifier?: Identifier;
  private readonly pairs?: PairCounter;

  /** Making a reader takes longer than counting a small file, so a job that counts many lends one for the language. */
  constructor({ language, classes, seeds, identifier, pairs }: CounterSettings, reader?: TextReader) {
    const names: readonly Label[] = classes ?? SIDES;
    this.tally = emptyTally(classes);
    this.indexes = new Map(names.map((name, index) => [name, index]));
    this.occurrences = Occurrences.empty(names.length);
    // An identifier's tables would pile up in the memory of a reader that is used again.
    this.reader = (!identifier && reader) || new TextReader(language);
    this.identifier = identifier && new Identifier(identifier, this.reader.tokens, ["en"]);
    this.seeds =
      seeds && TermTable.of(names.flatMap((name, index) => seeds[name].map((seed) => [seed, index + 1] as const)));
    this.pairs = pairs ? new PairCounter(this.occurrences, this.seeds) : undefined;
  }

  stage(bytes: Uint8Array): void {
    this.reader.tokenizer.stage(bytes);
  }

  add(bytes: Uint8Array, start: number, end: number, label?: Label): void {
    const tokens = this.reader.tokenizer.tokenizeBytes(bytes, start, end);
    const outcome = this.isRetweet(tokens) ? "retweets" : this.classOf(tokens, label);
    if (typeof outcome === "string") this.tally[outcome]++;
    else if (this.isForeign()) this.tally.notEnglish++;
    else addPost(this.tally, outcome, this.count(tokens, outcome));
  }

  /** The counts so far of the first two classes, which for sentiment is all of them. */
  finish(): Counts {
    const counts = new Counts(this.occurrences.words);
    for (let partition = 0; partition < PARTITIONS; partition++) this.occurrences.countInto(counts, partition);
    return counts;
  }

  /** The counts of every class, as each partition's blocks. */
  blocks(): Uint8Array[] {
    const { occurrences } = this;
    const counts = new Counts(occurrences.words);
    const blockOf = (partition: number, table: number): Uint8Array => {
      counts.clear();
      occurrences.countInto(counts, partition, table);
      return encodeBlock(counts);
    };
    return Array.from({ length: PARTITIONS }, (_, partition) =>
      joinBlocks(Array.from({ length: occurrences.tables }, (_, table) => blockOf(partition, table))),
    );
  }

  /** Leaves its memory to the next counter. After that, only its tally and the blocks that it gave may be used. */
  release(): void {
    this.occurrences.release();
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

  private classOf({ count, hashes }: Tokens, label?: Label): number | Dropped {
    if (label !== undefined) return this.indexes.get(label) ?? "neutral";
    let found = 0;
    for (let index = 0; index < count; index++) {
      const seed = this.seeds?.get(hashes[index]) ?? 0;
      if (seed === 0) continue;
      if (found !== 0 && found !== seed) return "mixed";
      found = seed;
    }
    return found === 0 ? "unlabelled" : found - 1;
  }

  /** Returns how many different words it counted. Seeds are skipped, since they gave the label. */
  private count(tokens: Tokens, classIndex: number): number {
    const { reader } = this;
    reader.findWords();
    reader.endText();
    reader.analyseTexts(0, 1, false);
    this.pairs?.add(tokens, classIndex);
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
        occurrences.addOne(hashes[index], termOf(word, contexts[index]), classIndex);
        counted++;
      }
      // Bigrams are not positional.
      const term = termOf(word, contexts[index] === AFFIRMATIVE ? AFFIRMATIVE : NEGATED);
      if (previous !== NO_TERM && (isNew || seen.addBigram(wordOf(previous), word)))
        occurrences.addTwo(hashes[index - 1], previous, term, classIndex);
      previous = term;
    }
    return counted;
  }
}
