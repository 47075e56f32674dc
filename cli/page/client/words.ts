import type { ExplainedToken, Explanation } from "../../../shared/model/explaining/explanation.ts";
import { element, isolated, note, signed } from "./elements.ts";

/**
 * In log-odds. A text's strongest word gets the full colour, within bounds: a text of weak words must stay pale,
 * and one very strong word must not wash out the rest.
 */
const FULL_COLOUR = { least: 0.5, most: 1 };

function chip(
  { text, contribution, negated, known }: ExplainedToken,
  fullColour: number,
  language: string,
): HTMLElement {
  const remarks = [signed(contribution), negated && "negated", !known && "new"].filter(Boolean).join(" ");
  const small = Object.assign(element("small", "", remarks), { dir: "ltr" });
  const made = element("li", contribution < 0 ? "down" : "up", isolated(text, language), " ", small);
  made.style.setProperty("--strength", String(Math.min(1, Math.abs(contribution) / fullColour)));
  return made;
}

function howToRead({ label, score, tokens, baseline }: Explanation): HTMLElement {
  const total = tokens.reduce((sum, { contribution }) => sum + contribution, baseline.contribution);
  const [odds, mean] =
    score === undefined ? [`“${label}” against the other classes`, ", on average"] : ["positive against negative", ""];
  return note(
    `The numbers are log-odds: each +0.7 doubles the odds of ${odds}${mean}, and each -0.7 halves them. `,
    `Before it reads a word, the model starts from a baseline of ${signed(baseline.contribution)}. `,
    `These words take that to ${signed(total)}.`,
    tokens.some(({ negated }) => negated) ? " A “negated” word is in the reach of a word such as “not”." : "",
    tokens.some(({ known }) => !known) ? " A “new” word is not in the model's vocabulary." : "",
  );
}

/** Each word's share in the answer, with a key to the colours and the numbers. The words run in the text's `direction`. */
export function words(explanation: Explanation, direction: string): HTMLElement[] {
  const { label, score, tokens, language } = explanation;
  const [up, down] = score === undefined ? [`“${label}”`, "the other classes"] : ["positive", "negative"];
  const strengths = tokens.map(({ contribution }) => Math.abs(contribution));
  const fullColour = Math.min(FULL_COLOUR.most, Math.max(FULL_COLOUR.least, ...strengths));
  const key = element(
    "p",
    "key",
    element("span", "up", `+ pulls toward ${up}`),
    " ",
    element("span", "down", `- pulls toward ${down}`),
    " A deeper colour is a stronger pull.",
  );
  const chips = element("ul", "tokens", ...tokens.map((token) => chip(token, fullColour, language)));
  chips.dir = direction;
  return [element("h2", "", "Word by word"), key, chips, howToRead(explanation)];
}
