import { languageName } from "../../../shared/languages/codes.ts";
import type { TermScores } from "../../../shared/model/look-up.ts";
import type { ModelInfo } from "../../../shared/model/model.ts";
import { ask, BAD_REQUEST } from "./ask.ts";
import { byId, element, isolated, note, signed } from "./elements.ts";
import type { Panel } from "./panel.ts";

const row = (tag: string, cells: string[]): HTMLElement =>
  element("tr", "", ...cells.map((cell) => element(tag, "", cell)));

const choice = byId<HTMLSelectElement>("language");

/** Offers the model's languages, if it has several. */
export async function listLanguages(): Promise<void> {
  const { languages } = await ask<ModelInfo>(new AbortController().signal, "/v1/model");
  choice.append(...languages.map((code) => new Option(`In ${languageName(code)}`, code)));
  choice.hidden = languages.length < 2;
}

/** The one that is chosen, or else the text's if the model reads it, or else none. */
function chosenLanguage(): string {
  const { lang, value } = byId<HTMLTextAreaElement>("text");
  const isOffered = [...choice.options].some((option) => option.value === lang);
  return choice.value || (value.trim() !== "" && isOffered ? lang : "");
}

export const lookUp: Panel<{ word: string; language: string }> = {
  id: "scores",
  hint: note("See what the model's lexicons say of a word, affirmed and negated."),
  refusals: { [BAD_REQUEST]: "Look up one word or two." },
  question() {
    const word = byId<HTMLInputElement>("word").value.trim();
    return word === "" ? undefined : { word, language: chosenLanguage() };
  },
  async answer({ word, language }, signal) {
    // With a blank before it, since a browser takes "." and ".." for steps in the path.
    const path = `/v1/lexicon/${encodeURIComponent(` ${word}`)}${language && `?language=${language}`}`;
    const { term, lexicons } = await ask<TermScores>(signal, path);
    if (lexicons.length === 0) {
      const none = note(
        `No ${language && `${languageName(language)} `}lexicon holds “`,
        isolated(term, language),
        "”.",
      );
      return { content: [none], spoken: "Not in a lexicon." };
    }
    const rows = lexicons.map(({ lexicon, affirmative, negatedFirst, negated }) =>
      row("td", [lexicon, ...[affirmative, negatedFirst, negated].map((score) => (score ? signed(score) : "–"))]),
    );
    const table = element(
      "table",
      "",
      row("th", ["Lexicon", "Affirmed", "Just after “not”", "Further after"]),
      ...rows,
    );
    const key = note("Above zero is positive, and below is negative. Each lexicon has its own scale.");
    return { content: [table, key], spoken: "Its scores are in the table below." };
  },
};
