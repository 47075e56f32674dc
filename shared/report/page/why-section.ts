import { nameOrBlank } from "../memberships.ts";
import { percent, plural } from "../numbers.ts";
import type { Population } from "../populations.ts";
import type { Reason } from "../reasons.ts";
import { exampleMarkup, termMarkup } from "./class-sections.ts";
import type { ClassStyle } from "./class-styles.ts";
import { type Content, html } from "./markup.ts";
import { inColour, note } from "./page-parts.ts";

/** The terms and examples of those groups or periods that have them. */
export function whySection(title: string, populations: readonly Population[], styles: readonly ClassStyle[]): Content {
  const styleOf = (label: string): ClassStyle => styles.find((style) => style.label === label) as ClassStyle;
  const column = ({ label, texts, otherTexts, terms, examples }: Reason): Content => {
    const listed = terms.map(
      (term) =>
        html`<span class="term">${termMarkup(term)} <small>${percent(term.posts / texts)} / ${percent(term.otherPosts / otherTexts)}</small></span> `,
    );
    return html`<div><h4${inColour(styleOf(label))}><bdi>${styleOf(label).title}</bdi></h4>
${terms.length > 0 ? html`<p>${listed}</p>` : note("No term stands out.")}${examples.map(exampleMarkup)}</div>`;
  };
  const cards = populations.flatMap(({ name, posts, againstRest, why }) => {
    if (!why || !againstRest) return [];
    const { label, share, restShare, beyondChance } = againstRest;
    return html`<div class="why"><h3><bdi>${nameOrBlank(name)}</bdi></h3>
${note(html`The model calls ${percent(share)} of its ${plural(posts, "post")} <bdi>${label}</bdi>, against ${percent(restShare)} of the rest. That ${beyondChance ? "is more than" : "may be"} chance.`)}
<div class="columns">${why.map(column)}</div></div>`;
  });
  return (
    cards.length > 0 &&
    html`<h2>${title}</h2>
${note("Beside each term is the share of texts that have both it and the label: there / in the rest.")}${cards}`
  );
}
