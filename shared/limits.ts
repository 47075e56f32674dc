/** Every limit on input, each far above real use. */
export const LIMITS = {
  textBytes: 1_000_000,
  recordBytes: 8_000_000,
  /** One JSON object that holds many posts. */
  pageBytes: 200_000_000,
  /** What is held whole: Parquet or a zip that is piped or packed, shared strings, or a column of a row group. */
  wholeFileBytes: 500_000_000,
  requestBytes: 4_000_000,
  batchTexts: 1_000,
  /** Of a text in a request. It comes back in the answer. */
  idBytes: 256,
  /** A phrase in a request, which is searched for in each of its texts. */
  termBytes: 1_000,
  /** Of a target's name, and of each of its other spellings. */
  targetCharacters: 500,
  targetWords: 100,
  /** The names and other spellings in one request. */
  requestSpellings: 10_000,
  /** The mentions and sentences in one request, if as many fit in the answer. */
  requestDetails: 10_000,
  /** In one request, where features are made afresh for every token: for a phrase, targets or sentences, or by a recipe other than `context` and `fast`. */
  uncompiledBytes: 300_000,
  /** In one request. Its tokens are limited too, to as many as fit in the answer. */
  explainedBytes: 50_000,
  /** With the body escaped as a JSON string. That is how Lambda counts, up to its own limit of 6 MiB. */
  responseBytes: 6_000_000,
} as const;

export const TEXT_TOO_LONG = `The text is longer than the limit of ${LIMITS.textBytes} bytes. Split it up.`;
