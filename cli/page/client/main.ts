import { byId } from "./elements.ts";
import { listLanguages, lookUp } from "./look-up-panel.ts";
import { mount } from "./panel.ts";
import { phrase, sentences, targets, wholeText } from "./text-panels.ts";

const TYPING_PAUSE = 200;
/** An input method's draft is seldom the text that is meant. But a phone's keyboard leaves the last word a draft. */
const COMPOSING_PAUSE = 1000;

const updates = [mount(wholeText), mount(phrase), mount(targets), mount(sentences), mount(lookUp)];
let isComposing = false;

function refresh(): void {
  byId("box").dataset.text = byId<HTMLTextAreaElement>("text").value;
  for (const update of updates) update(isComposing ? COMPOSING_PAUSE : TYPING_PAUSE);
}

document.addEventListener("compositionstart", () => (isComposing = true));
document.addEventListener("compositionend", () => (isComposing = false));
for (const event of ["input", "change", "selectionchange"]) document.addEventListener(event, refresh);
// After a reload, Firefox fills the fields in again without an event.
window.addEventListener("pageshow", refresh);
listLanguages().then(refresh);
