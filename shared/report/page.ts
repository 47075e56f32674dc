import { areSentiments } from "../labels.ts";
import { groupChart, timeChart } from "./charts.ts";
import { driverSection, exampleSection } from "./class-sections.ts";
import { shareIn } from "./class-shares.ts";
import { type ClassStyle, capitalised, classStylesOf, isCharted } from "./class-styles.ts";
import { FEWEST_TO_JUDGE, type Findings, type Population } from "./findings.ts";
import { type Content, html, Markup } from "./markup.ts";
import { percent, range, whole } from "./numbers.ts";
import { inColour, inPlainWords, table } from "./page-parts.ts";
import { STYLE } from "./style.ts";
import { MOST_GROUPS } from "./summary.ts";
import { describeUnknown, inLanguage } from "./unknown-posts.ts";

const CHARTED_GROUPS = 20;
const LISTED_ROWS = 500;
const LISTED_INPUTS = 5;

const WITH_MODEL_ERROR = `Its range allows for sampling and for as much error as Undertone's own English model makes.
With that model, a range holds the share that people would give about nine times in ten; another model may err more or
less. Like groups and periods have much of that error in common, so the differences between them are surer than the levels.`;

const SAMPLING_ALONE = `Its range is the 95% interval for sampling alone. It does not allow for the model's own mistakes,
so the share that people would give may lie well outside it.`;

/** The report as one page, which runs no script and loads nothing. */
export function pageOf(findings: Findings): string {
  const { inputs, overall, model, classes } = findings;
  const subject = areSentiments(classes) ? "Sentiment" : "Classes";
  const styles = classStylesOf(findings);
  const more = inputs.length > LISTED_INPUTS ? ` and ${whole(inputs.length - LISTED_INPUTS)} more` : "";
  const source = inputs.slice(0, LISTED_INPUTS).join(", ") + more;
  const sections = [
    unknownSection,
    overallSection,
    timeSection,
    groupSection,
    driverSection,
    exampleSection,
    unreadSection,
  ];
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${subject} of ${source}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body><main>
<h1>${subject} of ${whole(overall.posts)} ${overall.posts === 1 ? "post" : "posts"}</h1>
<p class="note"><bdi>${source}</bdi> · Undertone model ${model}</p>
${sections.map((section) => section(findings, styles))}
</main></body>
</html>
`.source;
}

function unknownSection(findings: Findings): Content {
  const { posts, unknown } = findings.overall;
  return (
    unknown > 0 &&
    html`<p class="warning">Set apart as unknown, and in no share: ${whole(unknown)} of ${whole(posts + unknown)}
(${percent(unknown / (posts + unknown))}). Of those, ${describeUnknown(findings)}.</p>`
  );
}

function overallSection({ overall, allowsForModelError }: Findings, styles: readonly ClassStyle[]): Content {
  if (overall.posts === 0) return html`<p class="warning">There is no post that the model could read.</p>`;
  const cards = styles.filter(isCharted).map((style) => {
    const each = overall.shares[style.label];
    return html`<div class="card"${inColour(style)}><b><bdi>${style.title}</bdi></b><strong>${percent(each.share)}</strong>
<span>${allowsForModelError && "likely "}${range(each)}</span><small>${whole(each.counted)} so labelled</small></div>`;
  });
  return html`<div class="cards">${cards}</div>
${cards.length < styles.length && classTable(overall, styles)}
${overall.tooSmall && html`<p class="warning">Fewer than ${FEWEST_TO_JUDGE} posts are too few to judge.</p>`}
<p class="note">Each share counts the model's labels. ${allowsForModelError ? WITH_MODEL_ERROR : SAMPLING_ALONE}</p>`;
}

function classTable({ shares }: Population, styles: readonly ClassStyle[]): Content {
  const rows = styles
    .map(({ label, title }) => ({ title, ...shares[label] }))
    .sort((a, b) => b.counted - a.counted)
    .map((each) => [html`<bdi>${each.title}</bdi>`, whole(each.counted), percent(each.share), range(each)]);
  return html`<p class="note">These are the ${styles.filter(isCharted).length} largest classes, which the charts show too.</p>
<details><summary>All ${styles.length} classes</summary>${table(["Class", "Posts", "Share", "Range"], rows)}</details>`;
}

function timeSection(findings: Findings, styles: readonly ClassStyle[]): Content {
  if (!findings.time) return undefined;
  const { column, interval, timeZone, periods, undated } = findings.time;
  return html`<h2>By ${interval}</h2>
<p class="note"><bdi>${column}</bdi>, in ${timeZone}. ${howToRead(findings, periods)}</p>
${periods.some(({ posts }) => posts > 0) && timeChart(periods, interval, styles.filter(isCharted))}
${undated.first && html`<p class="warning">Posts left out here for want of a date: ${whole(undated.count)}. The first: ${inPlainWords(undated.first)}</p>`}
${populationTable(capitalised(interval), periods, styles)}`;
}

function groupSection(findings: Findings, styles: readonly ClassStyle[]): Content {
  if (!findings.by) return undefined;
  const { column, groups, other } = findings.by;
  const charted = groups.slice(0, CHARTED_GROUPS).filter(({ posts }) => posts > 0);
  const keys = styles
    .filter(isCharted)
    .map((style) => html`<span class="key"${inColour(style)}>● <bdi>${style.title}</bdi></span> `);
  return html`<h2>By <bdi>${column}</bdi></h2>
<p class="note">${keys}</p>
<p class="note">${groups.length > CHARTED_GROUPS && `The ${charted.length} largest of ${whole(groups.length)} groups.`}
${howToRead(findings, charted)}</p>
${charted.length > 0 && groupChart(charted, styles.filter(isCharted))}
${
  other &&
  html`<p class="warning">Only the first ${whole(MOST_GROUPS)} groups are told apart. Posts left out here: ${whole(other.posts + other.unknown)}.</p>`
}
${populationTable("Group", groups, styles)}`;
}

function howToRead({ allowsForModelError }: Findings, shown: readonly Population[]): Content {
  const ranges = allowsForModelError
    ? "Pale ranges allow for the model's error, and dark ones for sampling alone."
    : "Ranges allow for sampling alone.";
  return [ranges, shown.some(({ tooSmall }) => tooSmall) && ` Faint dots have fewer than ${FEWEST_TO_JUDGE} posts.`];
}

function populationTable(kind: string, populations: readonly Population[], styles: readonly ClassStyle[]): Content {
  const rows = populations.slice(0, LISTED_ROWS).map((population) => {
    const { name, posts, unknown, tooSmall } = population;
    const shares = styles.map(({ label }) => shareIn(population, label));
    return [
      html`<bdi>${name || "(blank)"}</bdi>${tooSmall && html` <small>too few to judge</small>`}`,
      whole(posts),
      ...shares.map((each) => each && html`${percent(each.share)} <small>${range(each)}</small>`),
      whole(unknown),
    ];
  });
  const headings = [kind, "Posts", ...styles.map(({ title }) => html`<bdi>${title}</bdi>`), "Unknown"];
  const cut = populations.length > LISTED_ROWS && ` (the first ${LISTED_ROWS}; the CSV and JSON have all)`;
  return rows.length > 0 && html`<details><summary>The numbers${cut}</summary>${table(headings, rows)}</details>`;
}

function unreadSection({ overall, languages, empty, failures }: Findings): Content {
  const counts: [string, number][] = [
    ["Posts in the shares", overall.posts],
    ...languages.map(({ language, posts }): [string, number] => [`Posts ${inLanguage(language)}`, posts]),
    ["Posts without text", empty],
    ["Records that could not be read", failures.count],
    ["Notices that are not posts", failures.notices ?? 0],
  ];
  const total = counts.reduce((sum, [, count]) => sum + count, 0) || 1;
  const rows = counts.map(([what, count]) => [what, whole(count), percent(count / total)]);
  return html`<h2>What the model could not read</h2>${table(["Input", "Records", "Share"], rows)}
${failures.first && html`<p class="note">The first unreadable record: ${inPlainWords(failures.first)}</p>`}`;
}
