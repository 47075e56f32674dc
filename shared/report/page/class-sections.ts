import { comparedClasses, comparesPolarities, type Driver } from "../drivers.ts";
import type { ExamplePost } from "../examples.ts";
import type { Findings } from "../findings.ts";
import { plural, whole } from "../numbers.ts";
import type { Term } from "../terms.ts";
import { type ClassStyle, isCharted } from "./class-styles.ts";
import { type Content, html } from "./markup.ts";
import { inColour, note, table } from "./page-parts.ts";

export const termMarkup = ({ term, negated }: Term): Content =>
  html`${negated && html`<small>not …</small> `}<bdi>${term}</bdi>`;
export const exampleMarkup = ({ text }: ExamplePost): Content => html`<blockquote dir="auto">${text}</blockquote>`;

export function driverSection({ classes, drivers, copies }: Findings, styles: readonly ClassStyle[]): Content {
  const isPolar = comparesPolarities(classes);
  const list = (kind: string, terms: readonly Driver[]): Content =>
    terms.length > 0 &&
    table(
      `${kind}s`,
      [kind, ...(isPolar ? ["Positive", "Negative"] : ["Texts", "Others"])],
      terms.map(({ term, negated, posts, otherPosts, positive = posts, negative = otherPosts }) => [
        termMarkup({ term, negated }),
        whole(positive),
        whole(negative),
      ]),
    );
  const compared = styles.filter(({ label }) => comparedClasses(classes).includes(label));
  const columns = classColumns(compared, (label) => {
    const { words, hashtags } = drivers[label];
    return html`${list("Word", words) || note("No word stands out.")}<p></p>${list("Hashtag", hashtags)}`;
  });
  const source = `All terms and examples come from ${copies.isSampled ? "a random sample of " : ""}${plural(copies.textsRead, "distinct text")}.`;
  return isPolar
    ? html`<h2>What drives each side</h2>
${note(`The terms that most set the sides apart, with the number of texts of each label that hold them. ${source}`)}${columns}`
    : html`<h2>What sets each class apart</h2>
${note(`The terms that are most typical of each class, with the number of its texts and of all others that hold them. ${source}`)}${columns}`;
}

export function exampleSection({ examples }: Findings, styles: readonly ClassStyle[]): Content {
  const columns = classColumns(styles, (label) =>
    examples[label].length === 0 ? html`<p class="note">None.</p>` : examples[label].map(exampleMarkup),
  );
  return html`<h2>The clearest posts</h2>${columns}`;
}

/** A column for each class. Those that are too small for the charts are folded away. */
function classColumns(styles: readonly ClassStyle[], contentOf: (label: string) => Content): Content {
  const column = (style: ClassStyle): Content =>
    html`<div><h3${inColour(style)}><bdi>${style.title}</bdi></h3>\n${contentOf(style.label)}</div>`;
  const columns = (some: readonly ClassStyle[]): Content => html`<div class="columns">${some.map(column)}</div>`;
  const smaller = styles.filter((style) => !isCharted(style));
  return html`${columns(styles.filter(isCharted))}
${smaller.length > 0 && html`<details><summary>The smaller classes (${smaller.length})</summary>${columns(smaller)}</details>`}`;
}
