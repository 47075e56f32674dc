import { FILTER_BITS, HASHES, KNOWN, WEIGHT_FACTORS } from "../kernels/text/layout.ts";
import { type Language, rolesOf } from "./language.ts";
import { TOKEN_WEIGHTS, type TokenWeights } from "./token-weights.ts";
import { Tokenizer } from "./tokenizer.ts";
import { Tokens } from "./tokens.ts";
import { UNKNOWN, type Vocabulary, vocabularyOf } from "./vocabulary.ts";

/** Tells what tokens are to a language and a vocabulary: their ids, roles, contexts, weights and bigram keys. */
export class TextReader {
  readonly tokens: Tokens;
  readonly tokenizer: Tokenizer;
  private readonly vocabularyAt: number;
  private readonly rolesAt: number;
  private readonly filterAt: number;
  private readonly splitsKnownHashtags: number;

  /** With a vocabulary, hashtags are split into words: those it lacks, or all. */
  constructor(
    language: Language,
    vocabulary?: Vocabulary,
    splitsKnownHashtags = false,
    weights: TokenWeights = TOKEN_WEIGHTS,
    tokens = new Tokens(),
  ) {
    this.tokens = tokens;
    this.tokenizer = new Tokenizer(tokens);
    const roleByWord = rolesOf(language);
    const known = vocabulary ?? vocabularyOf(roleByWord.keys());
    this.splitsKnownHashtags = Number(splitsKnownHashtags);
    const { beforeContrast, afterContrast, intensified, emphasised } = weights;
    tokens.memory.floats.set([beforeContrast, afterContrast, intensified, emphasised], WEIGHT_FACTORS / 4);
    this.vocabularyAt = tokens.memory.placeTable(known.ids);
    const roles = new Uint8Array(known.size).fill(KNOWN, 1);
    for (const [word, role] of roleByWord) {
      tokens.setForm(word).memory.kernels.replaceKeys(this.vocabularyAt, HASHES, 1);
      // Unknown words share one id, so a negator that the vocabulary lacks would make negators of them all.
      if (tokens.hashes[0] !== UNKNOWN) roles[tokens.hashes[0]] |= role;
    }
    this.rolesAt = tokens.memory.place(roles);
    this.filterAt = vocabulary ? tokens.memory.place(new Uint8Array(FILTER_BITS / 8)) : 0;
    if (vocabulary) tokens.memory.kernels.fillFilter(this.filterAt, this.vocabularyAt);
  }

  /** The tokens of one text. */
  read(text: string): Tokens {
    this.tokenizer.tokenize(text);
    return this.analyse();
  }

  /** Works on the one text of `tokens`, which must just have been tokenized. */
  analyse(): Tokens {
    this.endText();
    return this.analyseBatch();
  }

  /** Ends the text that was just appended, with the words of its hashtags. */
  endText(): void {
    const { tokens, vocabularyAt, filterAt, splitsKnownHashtags } = this;
    const { memory, textCount, ownCount } = tokens;
    tokens.count = memory.kernels.endText(textCount - 1, ownCount, vocabularyAt, filterAt, splitsKnownHashtags);
  }

  /** Unless it is for a linear model, the tokens get no weights and no bigram keys. */
  analyseBatch(isLinear = true): Tokens {
    const { tokens } = this;
    tokens.unknownCount = tokens.memory.kernels.analyse(this.vocabularyAt, this.rolesAt, tokens.textCount, +isLinear);
    return tokens;
  }
}
