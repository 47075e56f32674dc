import type { TermScores } from "../../../shared/model/look-up.ts";
import { ask, BAD_REQUEST } from "./ask.ts";
import { byId, element, note, signed } from "./elements.ts";
import type { Panel } from "./panel.ts";

const row = (tag: string, cells: string[]): HTMLElement =>
  element("tr", "", ...cells.map((cell) => element(tag, "", cell)));

export const lookUp: Panel<string> = {
  id: "scores",
  hint: note("See what the model's lexicons say of a word, affirmed and negated."),
  refusals: { [BAD_REQUEST]: "Look up one word or two." },
  question: () => byId<HTMLInputElement>("word").value.trim() || undefined,
  async answer(word, signal) {
    // With a blank before it, since a browser takes "." and ".." for steps in the path.
    const { term, lexicons } = await ask<TermScores>(signal, `/v1/lexicon/${encodeURIComponent(` ${word}`)}`);
    if (lexicons.length === 0) return { content: [note(`No lexicon holds “${term}”.`)], spoken: "Not in a lexicon." };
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
