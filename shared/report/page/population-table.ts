import { shareIn } from "../class-shares.ts";
import type { Findings } from "../findings.ts";
import { nameOrBlank } from "../memberships.ts";
import { percent, plural, range, whole } from "../numbers.ts";
import type { Population } from "../populations.ts";
import type { Share } from "../shares.ts";
import type { ClassStyle } from "./class-styles.ts";
import { type Content, html } from "./markup.ts";
import { table } from "./page-parts.ts";

const LISTED_ROWS = 500;

export const shareCell = (share: Share): Content => html`${percent(share.share)} <small>${range(share)}</small>`;

/** Why a group or a period has no shares. */
export function withoutShares({ unknown }: Population, { empty, languages }: Findings): Content {
  const kinds = [languages.length > 0 && "in a language that the model does not read", empty > 0 && "without text"];
  return html`<small>No shares: it has only ${plural(unknown, "post")} ${kinds.filter(Boolean).join(" or ")}.</small>`;
}

/** Every class's share in each group or period. A long list is cut, but keeps those that the page explains. */
export function populationTable(
  kind: string,
  populations: readonly Population[],
  findings: Findings,
  styles: readonly ClassStyle[],
): Content {
  const listed = populations.filter(({ why }, at) => at < LISTED_ROWS || why);
  const rows = listed.map((population) => {
    const { name, posts, unknown, labelled, tooSmall } = population;
    const heading = html`<bdi>${nameOrBlank(name)}</bdi>${tooSmall && posts > 0 && html` <small>too few to judge</small>`}`;
    if (posts === 0) return [heading, withoutShares(population, findings)];
    const shares = styles.map(({ label }) => shareCell(shareIn(population, label) as Share));
    return [heading, whole(posts), ...shares, whole(unknown), ...(labelled === undefined ? [] : [whole(labelled)])];
  });
  const titles = styles.map(({ title }) => html`<bdi>${title}</bdi>`);
  const headings = [kind, "Posts", ...titles, "Unknown", ...(findings.labels ? ["Labelled"] : [])];
  const name = `The numbers for each ${kind.toLowerCase()}`;
  const cut =
    listed.length < populations.length &&
    ` (${whole(listed.length)} of ${whole(populations.length)}; the CSV and JSON have all)`;
  return rows.length > 0 && html`<details><summary>${name}${cut}</summary>${table(name, headings, rows)}</details>`;
}
