import { shareIn } from "./class-shares.ts";
import { type ClassStyle, isCharted } from "./class-styles.ts";
import { comparedClasses, comparesPolarities, type Driver } from "./drivers.ts";
import type { Findings } from "./findings.ts";
import { type Content, html } from "./markup.ts";
import { whole } from "./numbers.ts";
import { inColour, table } from "./page-parts.ts";

export function driverSection({ classes, drivers, overall }: Findings, styles: readonly ClassStyle[]): Content {
  const isPolar = comparesPolarities(classes);
  const list = (kind: string, terms: readonly Driver[]): Content =>
    terms.length > 0 &&
    table(
      [kind, ...(isPolar ? ["Positive", "Negative"] : ["Posts", "Others"])],
      terms.map(({ term, negated, posts, otherPosts, positive = posts, negative = otherPosts }) => [
        html`${negated && html`<small>not …</small> `}<bdi>${term}</bdi>`,
        whole(positive),
        whole(negative),
      ]),
    );
  const compared = styles.filter(({ label }) => comparedClasses(classes).includes(label));
  const columns = classColumns(compared, (label) => {
    const { words, hashtags } = drivers[label];
    const size = shareIn(overall, label)?.counted ?? 0;
    return html`${!isPolar && html`<p class="note">Posts: ${whole(size)}. Others: ${whole(overall.posts - size)}.</p>`}
${list("Word", words) || html`<p class="note">No word stands out.</p>`}<p></p>${list("Hashtag", hashtags)}`;
  });
  return isPolar
    ? html`<h2>What drives each side</h2>
<p class="note">The terms that most set the sides apart, with the number of posts of each label that hold them.</p>${columns}`
    : html`<h2>What sets each class apart</h2>
<p class="note">The terms that are most typical of each class, with the number of its posts and of all others that hold them.</p>${columns}`;
}

export function exampleSection({ examples }: Findings, styles: readonly ClassStyle[]): Content {
  const columns = classColumns(styles, (label) =>
    examples[label].length === 0
      ? html`<p class="note">None.</p>`
      : examples[label].map(({ text }) => html`<blockquote dir="auto">${text}</blockquote>`),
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
