import {
  ELIDES,
  FILTER_BITS,
  FOLDS_MARKS,
  FORWARD,
  KNOWN,
  RECENT_TAG_BYTES,
  RECENT_TAGS,
} from "../kernels/text/layout.ts";
import { type Language, NEGATIONS, rolesOf } from "./language.ts";
import { TOKEN_WEIGHTS, type TokenWeights } from "./token-weights.ts";
import { Tokenizer } from "./tokenizer.ts";
import type { Tokens } from "./tokens.ts";
import { UNKNOWN, type Vocabulary, vocabularyOf } from "./vocabulary.ts";

/**
 * Tells what tokens are to a language and a vocabulary: their words, ids, roles, contexts, weights and bigram keys.
 * Readers of several languages may share a tokenizer, and one may be made in the middle of a batch.
 */
export class TextReader {
  readonly tokens: Tokens;
  readonly tokenizer: Tokenizer;
  private readonly scriptRules: number;
  private readonly negation: number;
  private readonly dictionaryAt: number;
  private readonly vocabularyAt: number;
  private readonly rolesAt: number;
  private readonly filterAt: number;
  private readonly factorsAt: number;
  private readonly splitsKnownHashtags: number;

  /** With a vocabulary, hashtags are split into words: those it lacks, or all. */
  constructor(
    language: Language,
    vocabulary?: Vocabulary,
    splitsKnownHashtags = false,
    { beforeContrast, afterContrast, intensified, emphasised }: TokenWeights = TOKEN_WEIGHTS,
    tokenizer = new Tokenizer(),
  ) {
    const { tokens } = tokenizer;
    const { memory } = tokens;
    this.tokens = tokens;
    this.tokenizer = tokenizer;
    this.scriptRules = (language.elides ? ELIDES : 0) | (language.foldsMarks ? FOLDS_MARKS : 0);
    this.negation = language.negates ? NEGATIONS[language.negates] : FORWARD;
    this.dictionaryAt = language.dictionary ? memory.placeTable(language.dictionary) : 0;
    const roleByWord = rolesOf(language);
    const known = vocabulary ?? vocabularyOf(roleByWord.keys());
    this.splitsKnownHashtags = Number(splitsKnownHashtags);
    this.factorsAt = memory.place(Float32Array.of(beforeContrast, afterContrast, intensified, emphasised));
    this.vocabularyAt = memory.placeTable(known.ids);
    const roles = new Uint8Array(known.size).fill(KNOWN, 1);
    for (const [word, role] of roleByWord) {
      const id = memory.kernels.valueByKey(this.vocabularyAt, tokens.hashOf(word));
      // Unknown words share one id, so a negator that the vocabulary lacks would make negators of them all.
      if (id !== UNKNOWN) roles[id] |= role;
    }
    this.rolesAt = memory.place(roles);
    this.filterAt = vocabulary ? memory.place(new Uint8Array(FILTER_BITS / 8 + RECENT_TAGS * RECENT_TAG_BYTES)) : 0;
    if (vocabulary) memory.kernels.fillFilter(this.filterAt, this.vocabularyAt);
  }

  /** The tokens of one text, as the language splits it, and no more. */
  split(text: string): Tokens {
    this.tokenizer.tokenize(text);
    return this.findWords();
  }

  /** The tokens of one text. */
  read(text: string): Tokens {
    this.tokenizer.tokenize(text);
    return this.analyse();
  }

  /** Works on the one text of `tokens`, which must just have been tokenized. */
  analyse(): Tokens {
    this.findWords();
    this.endText();
    return this.analyseTexts(0, 1);
  }

  /** A text is tokenized alike in every language, so that its language can be told. This splits the latest by this one's script. */
  findWords(): Tokens {
    const { tokens, scriptRules, dictionaryAt } = this;
    if (scriptRules !== 0 && scriptRules & tokens.memory.kernels.rulesMet()) this.tokenizer.again(scriptRules);
    if (dictionaryAt !== 0) {
      const first = tokens.textStarts[tokens.textCount - 1];
      tokens.count = tokens.ownCount = tokens.memory.kernels.joinWords(dictionaryAt, first, tokens.count);
    }
    return tokens;
  }

  /** Ends the text that was just appended, with the words of its hashtags. */
  endText(): void {
    const { tokens, vocabularyAt, filterAt, splitsKnownHashtags } = this;
    const { memory, textCount, ownCount } = tokens;
    tokens.count = memory.kernels.endText(textCount - 1, ownCount, vocabularyAt, filterAt, splitsKnownHashtags);
  }

  /** Works on a batch's texts from `first` to `end`. Unless it is for a linear model, they get no weights and no bigram keys. */
  analyseTexts(first: number, end: number, isLinear = true): Tokens {
    const { tokens, vocabularyAt, rolesAt, negation, factorsAt } = this;
    tokens.unknownCount = tokens.memory.kernels.analyse(
      vocabularyAt,
      rolesAt,
      negation,
      isLinear ? factorsAt : 0,
      first,
      end,
    );
    return tokens;
  }
}

/** Makes the function that gives a text's tokens as the lexicons and models of a language spell them. */
export function splitterOf(language: Language): (text: string) => string[] {
  const reader = new TextReader(language);
  return (text) => reader.split(text).allForms();
}
