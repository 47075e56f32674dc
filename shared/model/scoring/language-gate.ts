import { MOST_TEXTS } from "../../kernels/text/layout.ts";
import { checkLanguage, UNDETERMINED } from "../../languages/codes.ts";
import { Identifier } from "../../languages/identifier.ts";
import type { Tokens } from "../../text/tokens.ts";
import type { ModelData } from "../format/model-data.ts";

/** Keeps, for each text of a batch, its language and whether the model reads it. */
export class LanguageGate {
  readonly languages = new Array<string>(MOST_TEXTS).fill(UNDETERMINED);
  readonly isRead = new Uint8Array(MOST_TEXTS);
  private readonly tokens: Tokens;
  private readonly read: readonly string[];
  private readonly identify: () => string;
  /** The last language that a caller gave, and its code: checking one takes longer than scoring a text. */
  private given?: readonly [spelling: string, code: string];

  constructor({ languages, identifier }: ModelData, tokens: Tokens) {
    this.tokens = tokens;
    this.read = languages;
    // A model whose language the identifier does not know would otherwise refuse every text.
    const assumed = languages.find((language) => !identifier?.codes.includes(language));
    const own =
      assumed === undefined && identifier
        ? new Identifier(identifier, tokens, languages.length > 0 ? languages : ["en"])
        : undefined;
    this.identify = own ? () => own.identify() : () => assumed ?? UNDETERMINED;
  }

  /** Judges the text that was just added. With a `given` language, it is taken to be in that one. */
  judge(given?: string): void {
    const { textCount, textStarts, ownCount } = this.tokens;
    const { read } = this;
    const text = textCount - 1;
    const language = given === undefined ? this.identify() : this.codeOf(given);
    const isKnown = language === read[0] || language === UNDETERMINED || read.length === 0 || read.includes(language);
    this.languages[text] = language;
    this.isRead[text] = +(isKnown && ownCount > textStarts[text]);
  }

  private codeOf(spelling: string): string {
    if (this.given?.[0] !== spelling) this.given = [spelling, checkLanguage(spelling)];
    return this.given[1];
  }
}
