import { areSentiments } from "../../labels.ts";
import { worstFirst } from "../contrasts.ts";
import type { Findings } from "../findings.ts";
import { percent, plural, range, whole } from "../numbers.ts";
import type { Population } from "../populations.ts";
import { describeCopies, describeLabels, describeTargets, describeUnknown, inLanguage } from "../remarks.ts";
import { FEWEST_TO_JUDGE } from "../shares.ts";
import { driverSection, exampleSection } from "./class-sections.ts";
import { type ClassStyle, classStylesOf, isCharted } from "./class-styles.ts";
import { groupSection } from "./group-section.ts";
import { type Content, html, Markup } from "./markup.ts";
import { inColour, note, table, warning } from "./page-parts.ts";
import { fileNameOf, inPlainWords } from "./plain-words.ts";
import { STYLE } from "./style.ts";
import { groupTimeSection, timeSection } from "./time-section.ts";
import { whySection } from "./why-section.ts";

const LISTED_INPUTS = 5;

const WITH_MODEL_ERROR = `Its range allows for sampling and for as much error as Undertone's own English model makes.
With that model, a range holds the share that people would give about nine times in ten; another model may err more or
less. Similar groups and periods share much of that error, so the differences between them are surer than the levels.`;

const SAMPLING_ALONE = `Its range is the 95% interval for sampling alone. It does not allow for the model's own mistakes,
so the share that people would give may lie well outside it.`;

const WITH_LABELS = `Each range is a 95% interval for the share that the people who labelled them would give to all the posts.
A group or a period with few labels of its own leans on the whole sample, and has a wide range.`;

/** The report as one page, which runs no script and loads nothing. */
export function pageOf(findings: Findings): string {
  const { inputs, overall, model, classes } = findings;
  const subject = areSentiments(classes) ? "Sentiment" : "Classes";
  const styles = classStylesOf(findings);
  const more = inputs.length > LISTED_INPUTS ? ` and ${whole(inputs.length - LISTED_INPUTS)} more` : "";
  const source = inputs.slice(0, LISTED_INPUTS).map(fileNameOf).join(", ") + more;
  const sections = [
    ({ labels }: Findings) => warning(labels?.doubt),
    headlineSection,
    unknownSection,
    overallSection,
    timeSection,
    groupSections,
    reasonSections,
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
<h1>${subject} of ${plural(overall.posts, "post")}</h1>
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

/** Users' names stand in quotes, and are kept from reordering the words around them. */
function headlineSection({ headlines }: Findings): Content {
  const item = (headline: string): Content =>
    headline.split(/("(?:[^"\\]|\\.)*")/).map((part, at) => (at % 2 ? html`“<bdi>${JSON.parse(part)}</bdi>”` : part));
  return headlines.length > 0 && html`<ul>${headlines.map((headline) => html`<li>${item(headline)}</li>`)}</ul>`;
}

function overallSection(findings: Findings, styles: readonly ClassStyle[]): Content {
  const { overall, allowsForModelError, labels } = findings;
  if (overall.posts === 0) return warning("There is no post that the model could read.");
  const cards = styles.filter(isCharted).map((style) => {
    const each = overall.shares[style.label];
    return html`<div class="card"${inColour(style)}><b><bdi>${style.title}</bdi></b><strong>${percent(each.share)}</strong>
<span>${allowsForModelError && "likely "}<span>${range(each)}</span></span><small>${whole(each.counted)} ${labels ? "by the model" : "so labelled"}</small></div>`;
  });
  return html`<div class="cards">${cards}</div>
${cards.length < styles.length && classTable(overall, styles)}
${overall.tooSmall && warning(`Fewer than ${FEWEST_TO_JUDGE} posts are too few to judge.`)}
${note(labels ? `${describeLabels(labels)} ${WITH_LABELS}` : `Each share counts the model's labels. ${allowsForModelError ? WITH_MODEL_ERROR : SAMPLING_ALONE}`)}
${note(describeCopies(findings))}`;
}

function classTable({ shares }: Population, styles: readonly ClassStyle[]): Content {
  const rows = styles
    .map(({ label, title }) => ({ title, ...shares[label] }))
    .sort((a, b) => b.counted - a.counted)
    .map((each) => [html`<bdi>${each.title}</bdi>`, whole(each.counted), percent(each.share), range(each)]);
  return html`<p class="note">These are the ${styles.filter(isCharted).length} largest classes, which the charts show too.</p>
<details><summary>All ${styles.length} classes</summary>${table("All classes", ["Class", "Posts", "Share", "Range"], rows)}</details>`;
}

function groupSections(findings: Findings, styles: readonly ClassStyle[]): Content {
  // The legends and tables of targets must not speak of a correction that their shares lack.
  const shown = findings.by?.isByTarget ? { ...findings, labels: undefined } : findings;
  return [groupSection(shown, styles, describeTargets(findings)), groupTimeSection(shown, styles)];
}

function reasonSections({ by, time, classes }: Findings, styles: readonly ClassStyle[]): Content {
  const periods = [...(time?.worstDay ? [time.worstDay] : []), ...worstFirst(time?.periods ?? [], classes)];
  return [
    whySection("What sets each group apart", worstFirst(by?.groups ?? [], classes), styles),
    whySection("What sets the unusual periods apart", periods, styles),
  ];
}

function unreadSection({ inputs, overall, copies, languages, empty, failures }: Findings): Content {
  const counts: [string, number][] = [
    ["Posts in the shares", overall.posts],
    ...languages.map(({ language, posts }): [string, number] => [`Posts ${inLanguage(language)}`, posts]),
    ...(copies.leftOut ? [["Repeats, left out", copies.leftOut] as [string, number]] : []),
    ["Posts without text", empty],
    ["Records that could not be read", failures.count],
    ["Notices that are not posts", failures.notices ?? 0],
  ];
  const total = counts.reduce((sum, [, count]) => sum + count, 0) || 1;
  const rows = counts.map(([what, count]) => [what, whole(count), percent(count / total)]);
  return html`<h2>What is counted</h2>${table("Records", ["Input", "Records", "Share"], rows)}
${failures.first && html`<p class="note">The first unreadable record: ${inPlainWords(failures.first, inputs)}</p>`}`;
}
