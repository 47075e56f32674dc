import { Refusal, sleep } from "./ask.ts";
import { byId, type Content, element, warning } from "./elements.ts";

export interface View {
  readonly content: readonly Content[];
  /** The few words that a screen reader is sent, whenever they change. */
  readonly spoken?: string;
}

export interface Panel<Question> {
  readonly id: string;
  /** What the page's fields now ask, as JSON, or undefined if they ask nothing. */
  question(): Question | undefined;
  answer(question: Question, signal: AbortSignal): Promise<View>;
  /** Shown without a question. */
  readonly hint?: Content;
  /** What a refusal means to the person at the page, by its status. */
  readonly refusals: Readonly<Record<number, string>>;
}

export const problem = (message: string): View => ({ content: [warning(message)], spoken: message });

const PATIENCE_MILLISECONDS = 1500;
const WAITING = "Waiting for the server. If this lasts, check that “undertone serve” is still running.";

/** The panels whose answers are overdue. They share one notice. */
const overdue = new Set<string>();

function setOverdue(id: string, isOverdue: boolean): void {
  overdue[isOverdue ? "add" : "delete"](id);
  say(byId("waiting"), overdue.size > 0 ? WAITING : "");
}

/** A live region is read out whenever it is written to, even with the same words. */
function say(region: HTMLElement, words: string): void {
  if (region.textContent !== words) region.textContent = words;
}

/** Returns the function that brings the panel up to date. A new question waits out `pause`, and cancels the one before. */
export function mount<Question>(panel: Panel<Question>): (pause: number) => Promise<void> {
  const { id, hint, refusals } = panel;
  const home = byId(id);
  const status = Object.assign(element("p", "spoken"), { role: "status" });
  home.after(status);
  let asked = "";
  let latest = new AbortController();

  function show({ content, spoken = "" }: View): void {
    home.replaceChildren(...content);
    home.ariaBusy = null;
    setOverdue(id, false);
    say(status, spoken);
  }

  return async (pause) => {
    const question = panel.question();
    const key = JSON.stringify([question]);
    if (key === asked) return;
    asked = key;
    latest.abort();
    latest = new AbortController();
    const { signal } = latest;
    if (question === undefined) return show({ content: hint ? [hint] : [] });
    home.ariaBusy = "true";
    await sleep(pause);
    if (signal.aborted) return;
    const timer = setTimeout(() => {
      home.replaceChildren();
      say(status, "");
      setOverdue(id, true);
    }, PATIENCE_MILLISECONDS);
    signal.addEventListener("abort", () => clearTimeout(timer));
    const view = await panel
      .answer(question, signal)
      .catch((error: Error) => problem((error instanceof Refusal && refusals[error.status]) || error.message));
    clearTimeout(timer);
    if (!signal.aborted) show(view);
  };
}
