import type { RecordReader } from "../records/read/record-reader.ts";
import type { Language } from "../text/language.ts";
import { TextReader } from "../text/text-reader.ts";
import type { Tokens } from "../text/tokens.ts";

/** Makes the function that splits a record's text as the language does. Each call overwrites the same tokens. */
export function recordSplitter(language: Language): (record: RecordReader) => Tokens {
  const reader = new TextReader(language);
  return ({ textBytes, textStart, textEnd }) => {
    reader.tokenizer.tokenizeBytes(textBytes, textStart, textEnd);
    return reader.findWords();
  };
}
