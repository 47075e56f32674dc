export type Content = Node | string;

/** Strings become text nodes, so users' text stays text. */
export function element(tag: string, className: string, ...content: Content[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...content);
  return made;
}

export const byId = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

export const note = (...content: Content[]): HTMLElement => element("p", "note", ...content);
export const warning = (message: string): HTMLElement => element("p", "warning", message);

/** Keeps a right-to-left text from reordering what stands beside it. Only `lang` gives Japanese its own forms of kanji. */
export const isolated = (text: string, lang?: string): HTMLElement =>
  Object.assign(element("bdi", "", text), lang && { lang });

/** A figure that rounds to zero has no sign. */
export const signed = new Intl.NumberFormat("en", {
  signDisplay: "exceptZero",
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
}).format;
export const percent = new Intl.NumberFormat("en", { style: "percent" }).format;
