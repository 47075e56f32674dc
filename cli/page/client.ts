import type { ExplainedToken, Explanation } from "../../shared/model/explaining/explanation.ts";
import type { TermScores } from "../../shared/model/look-up.ts";
import type { Result } from "../../shared/model/scoring/result.ts";

/** Runs in the browser, which gets this function's source, so it may use nothing else of the module. */
export function client(): void {
  type Content = Node | string;
  const SHOWN_CLASSES = 8;
  const text = document.getElementById("text") as HTMLTextAreaElement;
  const word = document.getElementById("word") as HTMLInputElement;

  /** Strings become text nodes, so users' text stays text. */
  function element(tag: string, className: string, ...content: Content[]): HTMLElement {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...content);
    return made;
  }
  const note = (message: string): Content[] => [element("p", "note", message)];
  const signed = (value?: number): string => (value === undefined ? "–" : (value < 0 ? "" : "+") + value.toFixed(2));
  const percent = (share: number): string => `${Math.round(100 * share)}%`;

  async function ask<Answer>(path: string, body?: object): Promise<Answer> {
    const response = await fetch(path, body && { method: "POST", body: JSON.stringify(body) }).catch(() => {
      throw new Error("The server does not answer. Is `undertone serve` still running?");
    });
    const answer = await response.json();
    if (!response.ok) throw new Error(answer.error);
    return answer;
  }

  /** Keeps a part of the page up to date. A slow answer is dropped if a newer question has been asked since. */
  function panel(id: string, render: () => Promise<Content[]>): () => Promise<void> {
    let latest = 0;
    return async () => {
      const turn = ++latest;
      const content = await render().catch((error: Error) => [element("p", "warning", error.message)]);
      if (turn === latest) document.getElementById(id)?.replaceChildren(...content);
    };
  }

  /** A CSS class, which a user's own name must never become. Without a score, the winner has its tokens' colour. */
  function colourOf(name: string, { label, score }: Result): string {
    if (score === undefined) return name === label ? "winner" : "loser";
    return ["positive", "negative", "neutral"].includes(name) ? name : "";
  }

  function probabilityBar(name: string, probability: number, colour: string): HTMLElement {
    const fill = element("span", "fill");
    fill.style.width = percent(probability);
    const cells = [element("bdi", "", name), element("span", "bar", fill), element("span", "", percent(probability))];
    return element("div", `probability ${colour}`, ...cells);
  }

  function verdict(result: Result): Content[] {
    const { label, score, probabilities, language } = result;
    if (label === "unknown") {
      const name = new Intl.DisplayNames("en", { type: "language" }).of(language);
      const reason = language === "und" ? "The text is empty." : `The model does not read ${name}.`;
      return [element("p", "", element("strong", "label", label), ` ${reason}`)];
    }
    const entries = Object.entries(probabilities);
    if (entries.length > SHOWN_CLASSES) entries.sort(([, a], [, b]) => b - a);
    const bars = entries.map(([name, probability]) => probabilityBar(name, probability, colourOf(name, result)));
    const folded = bars.splice(SHOWN_CLASSES);
    const headline = element("p", "", element("strong", `label ${colourOf(label, result)}`, element("bdi", "", label)));
    if (score !== undefined) headline.append(` score ${signed(score)}`);
    const shown = [headline, element("div", "probabilities", ...bars)];
    if (folded.length === 0) return shown;
    const summary = element("summary", "note", `The less likely classes (${folded.length})`);
    return [...shown, element("details", "", summary, element("div", "probabilities", ...folded))];
  }

  function chip({ text: token, contribution, negated, known }: ExplainedToken): HTMLElement {
    const remarks = [signed(contribution), negated ? "negated" : "", known ? "" : "unknown"].filter(Boolean).join(" ");
    const made = element(
      "li",
      contribution < 0 ? "down" : "up",
      element("bdi", "", token),
      element("small", "", remarks),
    );
    made.style.setProperty("--strength", String(Math.min(0.4, Math.abs(contribution) / 6)));
    return made;
  }

  const showResult = panel("result", async () => {
    if (text.value.trim() === "") return note("Type a text to see how the model labels it.");
    const request = { text: text.value };
    const explanation = await ask<Explanation>("/v1/score", { ...request, explain: true }).catch(
      (error: Error) => error,
    );
    // The server scores longer texts than it explains, above all when the model has many classes.
    if (explanation instanceof Error)
      return [...verdict(await ask<Result>("/v1/score", request)), element("p", "warning", explanation.message)];
    const { label, score, tokens, baseline, coverage } = explanation;
    if (label === "unknown") return verdict(explanation);
    const toward = score === undefined ? `“${label}” (blue) or toward the other classes (orange)` : "positive";
    const key = `Each word's pull toward ${toward}, in log-odds, from a baseline of ${signed(baseline.contribution)}.`;
    const known = `The model knows ${percent(coverage)} of the words.`;
    return [...verdict(explanation), element("ul", "tokens", ...tokens.map(chip)), ...note(`${key} ${known}`)];
  });

  const showPhrase = panel("phrase", async () => {
    const { value, selectionStart: from, selectionEnd: to } = text;
    const phrase = value.slice(from, to);
    if (phrase.trim() === "") return note("Select a phrase in the text, by mouse, touch or Shift and the arrow keys.");
    // By place and not by spelling, since a phrase may occur twice.
    const result = await ask<Result>("/v1/score", { text: value, term: { from, to } });
    return [element("q", "", phrase), ...verdict(result)];
  });

  const showWord = panel("scores", async () => {
    if (word.value.trim() === "") return note("See what the model's lexicons say of a word, affirmed and negated.");
    const { term, lexicons } = await ask<TermScores>(`/v1/lexicon/${encodeURIComponent(word.value.trim())}`);
    if (lexicons.length === 0) return note(`No lexicon holds “${term}”.`);
    const row = (tag: string, cells: string[]): HTMLElement =>
      element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
    const rows = lexicons.map(({ lexicon, affirmative, negatedFirst, negated }) =>
      row("td", [lexicon, ...[affirmative, negatedFirst, negated].map(signed)]),
    );
    return [element("table", "", row("th", ["Lexicon", "Affirmed", "Just after “not”", "Further after"]), ...rows)];
  });

  text.addEventListener("input", showResult);
  text.addEventListener("input", showPhrase);
  document.addEventListener("selectionchange", showPhrase);
  word.addEventListener("input", showWord);
  for (const show of [showResult, showPhrase, showWord]) show();
}
