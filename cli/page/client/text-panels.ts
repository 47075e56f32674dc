// The panels that answer for the text: as a whole, and for its selected phrase, its targets and its sentences.

import { languageName } from "../../../shared/languages/codes.ts";
import type { Explanation } from "../../../shared/model/explaining/explanation.ts";
import type { Opinion, Result } from "../../../shared/model/scoring/result.ts";
import { ask, BAD_REQUEST, TOO_LARGE, unless } from "./ask.ts";
import { byId, element, isolated, note, warning } from "./elements.ts";
import { type Panel, problem } from "./panel.ts";
import { finding, verdict } from "./verdict.ts";
import { words } from "./words.ts";

const box = byId<HTMLTextAreaElement>("text");
const typed = (): string | undefined => (box.value.trim() === "" ? undefined : box.value);

const score = <Answer = Result>(signal: AbortSignal, request: object): Promise<NoInfer<Answer>> =>
  ask(signal, "/v1/score", request);

function setLanguage(language: string): void {
  box.lang = language;
  // The look-up follows it.
  box.dispatchEvent(new Event("change", { bubbles: true }));
}

export const wholeText: Panel<string> = {
  id: "result",
  hint: note("Type a text to see how the model labels it, and why."),
  refusals: { [TOO_LARGE]: "This text is too long to score. Try a part of it." },
  question: typed,
  async answer(text, signal) {
    // The server scores longer texts than it explains, above all when the model has many classes.
    const explanation = await score<Explanation>(signal, { text, explain: true }).catch(unless(TOO_LARGE));
    const result = explanation ?? (await score(signal, { text }));
    const { content, spoken } = verdict(result);
    setLanguage(result.language);
    if (result.label === "unknown") return { content, spoken };
    const why = explanation
      ? words(explanation, getComputedStyle(box).direction)
      : [warning("This text is too long to explain. Try a part of it.")];
    return { content: [...content, ...why], spoken };
  },
};

export const phrase: Panel<{ text: string; from: number; to: number }> = {
  id: "phrase",
  hint: note("Select a phrase to see its own sentiment."),
  refusals: { [BAD_REQUEST]: "This model does not score phrases.", [TOO_LARGE]: "This text is too long for phrases." },
  question() {
    const { value: text, selectionStart: from, selectionEnd: to } = box;
    return text.slice(from, to).trim() === "" ? undefined : { text, from, to };
  },
  async answer({ text, from, to }, signal) {
    // By place and not by spelling, since a phrase may occur twice.
    const result = await score(signal, { text, term: { from, to } }).catch(unless(BAD_REQUEST));
    if (!result) {
      // Tells a model that refuses every phrase from a selection that is none.
      await score(signal, { text: "a", term: "a" });
      return problem("Select at least one word or sign.");
    }
    if (result.label === "unknown")
      return problem(`This model does not score phrases in ${languageName(result.language)}.`);
    const subject = element("span", "", "Phrase ", element("q", "", isolated(text.slice(from, to), result.language)));
    return { content: [finding(subject, result)], spoken: `The phrase is ${result.label}.` };
  },
};

export const targets: Panel<{ text: string; targets: string[] }> = {
  id: "toward",
  hint: note("Name people, brands or things, with commas between them, to see how the text feels about each."),
  refusals: {
    [BAD_REQUEST]: "This model cannot score these targets.",
    [TOO_LARGE]: "The text or the list of targets is too long.",
  },
  question() {
    const text = typed();
    const names = byId<HTMLInputElement>("targets").value.split(/[,，、،]/);
    const distinct = [...new Set(names.map((name) => name.trim()).filter(Boolean))];
    return text && distinct.length > 0 ? { text, targets: distinct } : undefined;
  },
  async answer(request, signal) {
    const { label, language, targets: found = [] } = await score(signal, request);
    if (label === "unknown") return { content: [note("The model cannot read this text.")] };
    const opinionOf = (name: string): Opinion | undefined => found.find((target) => target.name === name);
    return {
      content: request.targets.map((name) => finding(isolated(name, language), opinionOf(name))),
      spoken: found.map(({ name, label }) => `Toward ${name}: ${label}.`).join(" "),
    };
  },
};

export const sentences: Panel<string> = {
  id: "sentences",
  refusals: {},
  question: typed,
  async answer(text, signal) {
    // Nobody asked for this panel, so it keeps quiet where the model or a limit rules it out.
    const result = await score(signal, { text, sentences: true }).catch(unless(BAD_REQUEST)).catch(unless(TOO_LARGE));
    const { label, language, sentences: found = [], mixed } = result ?? {};
    if (label === "unknown" || found.length < 2) return { content: [] };
    const spoken = mixed ? "Mixed: the text has both a clearly positive and a clearly negative sentence." : undefined;
    const rows = found.map((sentence) =>
      finding(isolated(text.slice(sentence.start, sentence.end), language), sentence),
    );
    return { content: [element("h2", "", "Sentence by sentence"), ...(spoken ? [note(spoken)] : []), ...rows], spoken };
  },
};
