// What the text kernels and the engine agree on. Both compilers read this file, so it holds plain constants only.

// Kinds of token.
export const WORD = 0;
export const HASHTAG = 1;
export const NUMBER = 2;
export const MENTION = 3;
export const LINK = 4;
export const EMOTICON = 5;
export const EMOJI = 6;
export const PUNCTUATION = 7;
/** One that the user has silenced. It has no normal form. */
export const MUTED = 8;

// Bits of a token's flags: what its normal form no longer shows, and its part in the sentence.
export const ALL_CAPS = 1;
export const ELONGATED = 2;
export const ENDS_CLAUSE = 4;
export const NEGATOR = 8;
export const STOP_WORD = 16;
export const CONTRAST = 32;
export const INTENSIFIER = 64;
/** The vocabulary has it. */
export const KNOWN = 128;

// Classes of character.
export const SPACE = 1;
export const SYMBOL = 2;
export const PICTOGRAPH = 3;
/** Half of a flag. */
export const REGION = 4;
/** A skin tone, variation selector, tag or keycap: it changes the emoji before it. */
export const MODIFIER = 5;
/** A letter of a script that is written without spaces and has a meaning in each character. */
export const IDEOGRAPH = 6;
// The classes from here on make up words.
export const DIGIT = 7;
export const LETTER = 8;
export const CAPITAL = 9;
/** An Arabic vowel mark or stretching line. Writers mostly leave them out. */
export const OPTIONAL = 10;

/** The emoticon trie has this many 16-bit slots for each state. Slot 0 says that a face ends there. */
export const TRIE_WIDTH = 128;

/** A filter has the bit that the low bits of each of its hashes number. It is small enough to stay in the cache. */
export const FILTER_BITS = 1 << 19;
/** After it lie the splits of this many recent hashtags, since posts that come together share theirs. */
export const RECENT_TAGS = 1024;
export const RECENT_TAG_BYTES = 24;
/** A word's language is told by its first letters, which give up to this many keys. */
export const MOST_LETTER_KEYS = 48;
/** The longest hashtag that is split into words, and the longest of those, in bytes. */
export const LONGEST_TAG = 40;
export const LONGEST_TAG_WORD = 12;

// Contexts (Kiritchenko et al. §4.3 and §4.4).
export const AFFIRMATIVE = 0;
export const NEGATED_FIRST = 1;
export const NEGATED = 2;
export const CONTEXT_COUNT = 3;

// What a language's negators negate: the words after them, those before them, or the second only where there are none of the first.
export const FORWARD = 0;
export const BACKWARD = 1;
export const EITHER_WAY = 2;

// Bits for the rules by which a language's script splits, as `Language` describes them.
export const ELIDES = 1;
export const FOLDS_MARKS = 2;

// Bits of a dictionary's entry for some characters: they are a word, and they begin a longer one.
export const IS_WORD = 1;
export const GOES_ON = 2;

/** A compiled row holds its scores for the extreme groups in blocks of this many. */
export const EXTREME_LANES = 4;

/** The most texts that are read together, and the most sums that are kept apart. */
export const MOST_TEXTS = 64;
export const MOST_SUMS = 1024;
/** In bytes, for 64 classes. */
const WIDEST_SUM = 272;

// Addresses. Each array has room for the longest text, and costs no memory until a text needs it.
// The odd spacing keeps the arrays' starts from competing for one cache set.
export const INPUT_BYTES = 1 << 20;
/** A byte can be in a token and in a part of it. */
export const MOST_TOKENS = 2 * INPUT_BYTES;
const BYTE_ARRAY = MOST_TOKENS + 320;
const NUMBER_ARRAY = 4 * MOST_TOKENS + 320;
/** Sums of weights, each laid out as a row of weights is: class k is at float k + 1. The page before holds the kernels' own constants. */
export const SUMS = 1 << 16;
/** Each text's first token, and where the last text ends. */
export const TEXT_STARTS = SUMS + WIDEST_SUM * MOST_SUMS;
/** Where each text's own tokens end, and its parts begin. */
export const OWN_ENDS = TEXT_STARTS + 4 * MOST_TEXTS + 64;
/** The share of each text's words that the vocabulary has, in eight bytes. */
export const COVERAGES = OWN_ENDS + 4 * MOST_TEXTS;
/** For telling a text's language: an integer for each of up to 256 languages, and the keys of one word's letters. */
export const LANGUAGE_SUMS = COVERAGES + 8 * MOST_TEXTS + 64;
export const LETTER_KEYS = LANGUAGE_SUMS + 4 * 256;
/** For splitting a hashtag: the words that it may hold, their spans, and two integers for each of its bytes. */
export const TAG_WORDS = LETTER_KEYS + 4 * MOST_LETTER_KEYS;
export const TAG_SPANS = TAG_WORDS + 4 * LONGEST_TAG * LONGEST_TAG_WORD;
export const SPLITS = TAG_SPANS + 2 * LONGEST_TAG * LONGEST_TAG_WORD;
export const INPUT = SPLITS + 8 * LONGEST_TAG + 64;
/** Where a chunk of many texts lies, counted from INPUT. */
export const STAGE = INPUT_BYTES + 320;
/** Where the emoji that a shortcode names is written, counted from INPUT: past any text, and before the stage. */
export const SPELLED_EMOJI = INPUT_BYTES + 128;
export const KINDS = INPUT + 2 * STAGE;
export const FLAGS = KINDS + BYTE_ARRAY;
export const CONTEXTS = FLAGS + BYTE_ARRAY;
export const FORMS = CONTEXTS + BYTE_ARRAY;
export const OFFSETS = FORMS + NUMBER_ARRAY;
export const STARTS = OFFSETS + NUMBER_ARRAY;
export const ENDS = STARTS + NUMBER_ARRAY;
export const HASHES = ENDS + NUMBER_ARRAY;
export const IDS = HASHES + NUMBER_ARRAY;
export const BIGRAM_KEYS = IDS + NUMBER_ARRAY;
export const WEIGHTS = BIGRAM_KEYS + NUMBER_ARRAY;
/** The index of each token that the vocabulary lacks. */
export const UNKNOWNS = WEIGHTS + NUMBER_ARRAY;
/** The addresses of the rows that a kernel is about to read: in a table by key, and in one by id. */
export const PLACES = UNKNOWNS + NUMBER_ARRAY;
export const WORD_PLACES = PLACES + NUMBER_ARRAY;
/** What is known of each code point, filled on first sight. */
export const CHARACTERS = WORD_PLACES + NUMBER_ARRAY;
export const EMOTICONS = CHARACTERS + 4 * 0x110000;
export const FIRST_TABLE = EMOTICONS + (1 << 18);
