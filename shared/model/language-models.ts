import type { OtherLanguages } from "./classifier.ts";
import type { ModelData, TrainingRecord } from "./format/model-data.ts";
import { verifier } from "./format/model-file.ts";
import { readModel } from "./format/model-header.ts";
import { withSubstitutions } from "./substitutions.ts";

/** Gives the verified file of the shipped model of a language. It cannot wait, since scoring does not. */
export type ReadShipped = (language: string) => Uint8Array;

export const shippedFileOf = (language: string): string => `${language}.model`;

export async function shippedReader(read: (file: string) => Uint8Array): Promise<ReadShipped> {
  const verify = await verifier();
  return (language) => {
    const bytes = read(shippedFileOf(language));
    verify(bytes, shippedFileOf(language));
    return bytes;
  };
}

/** The models that one hands other languages to. Where the shipped ones are out of reach, it has only those in its file. */
export class LanguageModels implements OtherLanguages {
  readonly codes: readonly string[];
  readonly readShipped?: ReadShipped;
  private readonly owner: ModelData;

  constructor(owner: ModelData, readShipped?: ReadShipped) {
    this.owner = owner;
    this.readShipped = readShipped;
    this.codes = Object.entries(owner.languageModels ?? {})
      .filter(([, model]) => readShipped || typeof model !== "string")
      .map(([code]) => code);
  }

  bytesOf(language: string): Uint8Array {
    const model = this.owner.languageModels?.[language];
    return typeof model === "object" ? model : (this.readShipped as ReadShipped)(language);
  }

  trainingOfJoined(): Record<string, TrainingRecord> {
    const joined = this.codes.filter((code) => typeof this.owner.languageModels?.[code] === "object");
    return Object.fromEntries(joined.map((code) => [code, this.storedDataOf(code).training]));
  }

  storedDataOf(language: string): ModelData {
    return readModel(this.bytesOf(language), `The model for ${language}`).data;
  }

  /** With the owner's own words, but for those that are grammar in this language, as "die" is in German. */
  dataOf(language: string): ModelData {
    const data = this.storedDataOf(language);
    const { stopWords, negators } = data.resources.language;
    const grammar = new Set([...stopWords, ...negators]);
    const words = this.owner.ownWords?.filter(({ term }) => !grammar.has(term.toLowerCase()));
    return words?.length ? withSubstitutions(data, words) : data;
  }
}
