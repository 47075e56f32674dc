import { languageName, UNDETERMINED } from "../../../shared/languages/codes.ts";
import type { Opinion, Result } from "../../../shared/model/scoring/result.ts";
import { type Content, element, isolated, note, percent, signed } from "./elements.ts";
import type { View } from "./panel.ts";

const SHOWN_CLASSES = 8;

/** A CSS class, which a user's own name must never become. Without a score, the winner has its tokens' colour. */
function colourOf(name: string, { label, score }: Opinion): string {
  if (score === undefined) return name === label ? "winner" : "loser";
  return ["positive", "negative", "neutral"].includes(name) ? name : "";
}

const labelOf = (opinion: Opinion): HTMLElement =>
  element("strong", `label ${colourOf(opinion.label, opinion)}`, isolated(opinion.label));

/** One line on a part of the text. A part without an opinion is one that the text does not mention. */
export function finding(subject: Content, opinion?: Opinion): HTMLElement {
  const probability = opinion?.probabilities[opinion.label];
  const answer = opinion ? [labelOf(opinion), probability ? ` ${percent(probability)}` : ""] : ["not mentioned"];
  return element("p", "finding", element("span", "subject", subject), " ", element("span", "answer", ...answer));
}

function probabilityBar(name: string, probability: number, colour: string): HTMLElement {
  const fill = element("span", "fill");
  fill.style.width = percent(probability);
  const cells = [isolated(name), element("span", "bar", fill), element("span", "", percent(probability))];
  return element("div", `probability ${colour}`, ...cells);
}

function probabilityBars(result: Result): HTMLElement[] {
  const entries = Object.entries(result.probabilities);
  if (entries.length > SHOWN_CLASSES) entries.sort(([, a], [, b]) => b - a);
  const bars = entries.map(([name, probability]) => probabilityBar(name, probability, colourOf(name, result)));
  const folded = bars.splice(SHOWN_CLASSES);
  const shown = element("div", "probabilities", ...bars);
  if (folded.length === 0) return [shown];
  const summary = element("summary", "note", `The less likely classes (${folded.length})`);
  return [shown, element("details", "", summary, element("div", "probabilities", ...folded))];
}

export function verdict(result: Result): View {
  const { label, score, language, coverage } = result;
  const headline = element("p", "headline", labelOf(result));
  const hasWords = language !== UNDETERMINED;
  if (label === "unknown") {
    const reason = hasWords ? `The model does not read ${languageName(language)}.` : "The text is empty.";
    headline.append(` ${reason}`);
    return { content: [headline], spoken: reason };
  }
  if (score !== undefined) headline.append(` score ${signed(score)}, on a scale from -1 to +1`);
  const reading = hasWords
    ? `Read as ${languageName(language)}. The model knows ${percent(coverage)} of the words.`
    : "The text has no words to tell its language by.";
  return { content: [headline, ...probabilityBars(result), note(reading)], spoken: `The text is ${label}.` };
}
