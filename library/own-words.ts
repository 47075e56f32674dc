import { parseWordTable } from "../shared/lexicon/word-table.ts";
import type { Model } from "../shared/model/model.ts";
import { withOwnWords } from "../shared/model/with-own-words.ts";
import type { OwnWord } from "../shared/text/own-words.ts";
import { readText } from "./files/record-files.ts";

/** The model with the user's own words, given as a list or as the path of a table. */
export async function withWords(model: Model, words: string | readonly OwnWord[]): Promise<Model> {
  return withOwnWords(model, typeof words === "string" ? parseWordTable(words, await readText(words)) : words);
}
