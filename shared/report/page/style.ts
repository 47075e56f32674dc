/** Blue, orange and grey come first, which colour-blind readers can tell apart. Each is strong enough for text. */
const LIGHT = ["#1a66ab", "#b84806", "#616873", "#107436", "#7b3fc4", "#22272e", "#c01f7c", "#7d6600", "#00757e"];
const DARK = ["#6cb4f5", "#f59a5c", "#a8b0bb", "#5fcf88", "#bf9bf5", "#eef1f5", "#f58bc6", "#d9bf45", "#4cc9d3"];

const variables = (colours: readonly string[]): string => colours.map((colour, at) => `--c${at}: ${colour};`).join(" ");

/** A browser that forces a page dark leaves its drawings as they are, so --chart can be read on white and on black. */
export const STYLE = `
:root { color-scheme: light dark; --chart: #6e7681; ${variables(LIGHT)} --ink: #1c2128; --soft: #59616b; --paper: #fff; --panel: #f6f7f9; --line: #d9dde3; --alert: #fff4d6 }
@media screen and (prefers-color-scheme: dark) {
  :root { --chart: #c4cad3; ${variables(DARK)} --ink: #e6e9ee; --soft: #a8b0bb; --paper: #14171c; --panel: #1e232a; --line: #39404a; --alert: #40350f }
}
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper); margin: 0 }
main { max-width: 880px; margin: auto; padding: 16px 16px 48px; overflow-wrap: anywhere }
h1 { font-size: 26px; margin: 8px 0 0 }
h2 { font-size: 19px; margin: 28px 0 6px }
h3, h4 { font-size: 15px; margin: 14px 0 4px }
h4 { font-size: 13px; margin-top: 4px }
p, li { margin: 6px 0 }
ul { margin: 8px 0; padding-left: 1.2em }
.note, small { color: var(--soft); font-size: 13px; font-weight: normal }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(230px, 1fr)); gap: 8px 24px }
.multiples { display: grid; grid-template-columns: repeat(auto-fill, minmax(260px, 1fr)); gap: 4px 20px; align-items: end }
.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(var(--card, 96px), 1fr)); gap: 12px; margin: 14px 0 8px }
.cards:has(> :nth-child(6)) { --card: min(40%, 180px) }
.card { border-top: 4px solid; background: var(--panel); padding: 8px 10px }
.card > * { display: block }
.card span span { display: inline-block }
.card strong { font-size: clamp(20px, 6vw, 32px); line-height: 1.2 }
.warning { background: var(--alert); padding: 6px 10px }
.why { border-top: 1px solid var(--line); margin-top: 12px }
.why p { font-size: 14px; margin: 2px 0 }
.term { display: inline-block; margin-right: .7em }
figure { margin: 8px 0 }
figcaption { font-size: 13px; font-weight: bold }
svg { display: block; width: 100%; font-size: 12px; overflow: visible }
figure svg { height: auto }
svg .ink, figure > div { color: var(--chart) }
figure[style] > div { color: inherit }
.key { display: inline-block; margin-right: 1.2em }
.key svg { display: inline; width: 24px; margin-right: .4em }
.narrow { display: none }
.scroll { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-size: 14px; font-variant-numeric: tabular-nums }
th, td { padding: 3px 0 3px 12px; text-align: right; border-bottom: 1px solid var(--line); white-space: nowrap }
th:first-child { text-align: left; padding-left: 0; white-space: normal; min-width: 7em }
th[scope=col] bdi { display: inline-block; width: max-content; max-width: 12em; white-space: normal }
th:first-child { position: sticky; left: 0; background: var(--paper) }
th[scope=row] { font-weight: normal }
td[colspan] { text-align: left; white-space: normal }
.ranges th, .ranges td { text-align: left }
.ranges th:first-child { width: 28% }
.ranges td { width: 24% }
.ranges th small { display: block }
summary { cursor: pointer; color: var(--soft); font-size: 13px; padding: 4px 0 }
blockquote { margin: 6px 0; padding: 2px 10px; border-left: 3px solid var(--line); font-size: 14px; white-space: pre-line }
@media screen and (max-width: 600px) {
  .wide { display: none } .narrow { display: block } .cards { gap: 6px }
  table { font-size: 13px } th, td { padding-left: 8px } td small { display: block }
}
@media (forced-colors: active) { svg, svg * { color: CanvasText !important } }
@page { margin: 15mm }
@media print {
  main { padding: 0 }
  ::details-content { content-visibility: visible }
  summary { list-style: none }
  .scroll { overflow: visible }
  table, table small { font-size: 11px }
  th, td { white-space: normal }
  th:first-child { position: static }
  figure, tr, blockquote, .why, .cards, .panels { break-inside: avoid }
  h2, h3, summary, h2 + p, .note:has(+ .panels, + .ranges, + .multiples) { break-after: avoid }
}
`;
