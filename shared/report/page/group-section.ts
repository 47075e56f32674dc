import { shareIn } from "../class-shares.ts";
import { ranksByNegative, worstFirst } from "../contrasts.ts";
import type { Findings } from "../findings.ts";
import { MOST_GROUPS } from "../group-counts.ts";
import { nameOrBlank } from "../memberships.ts";
import { plural, whole } from "../numbers.ts";
import type { Population } from "../populations.ts";
import type { Share } from "../shares.ts";
import { type ClassStyle, isCharted } from "./class-styles.ts";
import { type Content, html } from "./markup.ts";
import { inColour, note, table, warning } from "./page-parts.ts";
import { populationTable, shareCell, withoutShares } from "./population-table.ts";
import { legend, rangeBar } from "./ranges.ts";

const LARGEST = 20;
const WORST = 5;
const UNREAD = 5;

/** The chart is a table with bars in it, so that a name of any length or script can wrap. */
export function groupSection(findings: Findings, styles: readonly ClassStyle[], remark?: string): Content {
  const { by, classes } = findings;
  if (!by) return undefined;
  const { column, groups, other } = by;
  const ranked = worstFirst(groups, classes);
  const ordered = [...new Set([...ranked, ...groups])];
  const bySize = groups.toSorted((a, b) => b.posts + b.unknown - a.posts - a.unknown);
  const unread = bySize.filter(({ posts }) => posts === 0);
  const chosen = new Set([...ranked.slice(0, WORST), ...unread.slice(0, UNREAD), ...bySize.slice(0, LARGEST)]);
  const shown = ordered.filter((group) => chosen.has(group) || group.why);
  const charted = styles.filter(isCharted);
  const row = (group: Population): Content[] => {
    const { name, posts, labelled } = group;
    const size = `${plural(posts, "post")}${labelled === undefined ? "" : `, ${whole(labelled)} labelled`}`;
    const heading = html`<bdi>${nameOrBlank(name)}</bdi>${posts > 0 && html` <small>${size}</small>`}`;
    if (posts === 0) return [heading, withoutShares(group, findings)];
    const cells = charted.map((style) => {
      const share = shareIn(group, style.label) as Share;
      return html`${shareCell(share)}<div${inColour(style)}>${rangeBar(findings, share, group)}</div>`;
    });
    return [heading, ...cells];
  };
  const headings = ["Group", ...charted.map((style) => html`<bdi${inColour(style)}>${style.title}</bdi>`)];
  const most = `most ${ranksByNegative(classes) ? "negative" : "unusual"}`;
  const choice =
    shown.length < groups.length && `These are the largest and the ${most} of ${whole(groups.length)} groups. `;
  return html`<h2>By <bdi>${column}</bdi></h2>
${note(remark)}
${note([choice, ranked.length > 1 && `The ${most} by the model's labels come first. `, "Each bar runs from 0 to 100%."])}
${legend(
  findings,
  shown.filter(({ posts }) => posts > 0),
)}
${shown.length > 0 && html`<div class="ranges">${table("Each group's shares", headings, shown.map(row))}</div>`}
${other && warning(`Only the first ${whole(MOST_GROUPS)} groups are told apart. Posts left out here: ${whole(other.posts + other.unknown)}.`)}
${populationTable("Group", ordered, findings, styles)}`;
}
