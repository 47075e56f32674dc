import type { Extractor } from "../../features/extractor.ts";
import { checkLanguage, UNDETERMINED } from "../../languages/codes.ts";
import { Identifier } from "../../languages/identifier.ts";
import type { ModelData } from "../format/model-data.ts";

/** Tells the language of the text that was just appended, as a model sees it. */
export class LanguageTeller {
  private readonly extractor: Extractor;
  private readonly identifier?: Identifier;
  private readonly assumed: string;
  /** The last language that a caller gave, and its code: checking one takes longer than scoring a text. */
  private given?: readonly [spelling: string, code: string];

  constructor({ languages, identifier }: ModelData, extractor: Extractor) {
    this.extractor = extractor;
    // A model whose language the identifier does not know would otherwise refuse every text.
    const assumed = languages.find((language) => !identifier?.codes.includes(language));
    this.assumed = assumed ?? UNDETERMINED;
    if (assumed === undefined && identifier)
      this.identifier = new Identifier(identifier, extractor.tokens, languages.length > 0 ? languages : ["en"]);
  }

  /** With a `given` language, the text is taken to be in that one. */
  tell(given?: string): string {
    if (given !== undefined) return this.codeOf(given);
    if (!this.identifier) return this.assumed;
    // The user's own words hold in every language, so they are no sign of any.
    const { substituter, tokens, tokenizer } = this.extractor;
    const isChanged = substituter?.apply(tokens, undefined, true);
    const language = this.identifier.identify();
    if (isChanged) tokenizer.again();
    return language;
  }

  private codeOf(spelling: string): string {
    if (this.given?.[0] !== spelling) this.given = [spelling, checkLanguage(spelling)];
    return this.given[1];
  }
}
