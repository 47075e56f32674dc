export const STYLE = `
:root { color-scheme: light; --up: 29 111 184; --down: 190 72 6; --quiet: #59616b; --line: #8884 }
@media screen and (prefers-color-scheme: dark) {
  :root { color-scheme: dark; --up: 110 178 245; --down: 250 150 85; --quiet: #a9b1bb }
}
*, ::after { box-sizing: border-box }
body { font: 16px/1.45 system-ui, sans-serif; max-width: 820px; margin: auto; padding: 16px; overflow-wrap: anywhere; background: Canvas }
h1 { font-size: 24px; margin: 0 0 12px }
h2, label { display: block; font-size: 16px; font-weight: bold; margin: 0 0 6px }
h2 { margin-top: 20px; break-after: avoid }
p { margin: 6px 0 }
textarea, input, #box::after { width: 100%; font: inherit; padding: 8px 10px; border: 1px solid var(--quiet); border-radius: 6px }
select { font: inherit; font-size: 14px; margin-top: 6px; padding: 4px }
::placeholder { color: var(--quiet); opacity: 1 }
/* An unseen copy of the text gives the box its height, at any width. */
#box { display: grid; grid-template-columns: 100%; font-size: 18px }
#box::after { content: attr(data-text) " "; visibility: hidden; white-space: pre-wrap; max-height: 40vh; overflow: hidden }
#box::after, textarea { grid-area: 1 / 1; margin: 0; resize: none }
#phrase { position: sticky; bottom: 0; display: grid; grid-template-columns: 100%; align-items: center; min-height: 38px; margin-top: 3px; background: Canvas }
#phrase .finding { justify-content: start; margin: 0; border: 0 }
#phrase .subject { overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
#waiting { position: sticky; top: 0; z-index: 1; background: Canvas }
#waiting:empty { margin: 0 }
/* The delay keeps a prompt answer from flickering. */
[aria-busy] > * { opacity: 0.4; transition: opacity 0.2s 0.4s }
.spoken { position: absolute; width: 1px; height: 1px; margin: 0; overflow: hidden; clip-path: inset(50%); user-select: none }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(280px, 1fr)); gap: 20px 32px; margin-top: 24px }
.note, .key { font-size: 14px }
.note { color: var(--quiet) }
.warning { border-left: 3px solid rgb(var(--down)); padding-left: 8px }
.positive, .winner { color: rgb(var(--up)) }
.negative { color: rgb(var(--down)) }
.neutral, .loser { color: var(--quiet) }
.headline .label { font-size: 24px; margin-right: 6px }
.finding { display: flex; justify-content: space-between; gap: 12px; margin: 0; padding: 4px 0; border-bottom: 1px solid var(--line) }
.answer { flex: none; max-width: 60% }
.probabilities { display: grid; grid-template-columns: fit-content(45%) 1fr 3em; column-gap: 10px }
summary { cursor: pointer }
.probability { display: grid; grid-column: 1 / -1; grid-template-columns: subgrid; align-items: center; font-size: 14px }
.probability > :last-child { text-align: right }
.bar { height: 8px; background: var(--line) }
.fill { display: block; height: 100%; background: currentColor; forced-color-adjust: preserve-parent-color }
.key span { --strength: 1; display: inline-block; padding: 1px 8px; margin: 0 2px 4px 0; border-radius: 4px }
.tokens { display: flex; flex-wrap: wrap; gap: 4px; list-style: none; padding: 0; margin: 0 0 10px }
.tokens li { padding: 2px 6px; border-radius: 4px; text-align: center; border: 1px solid var(--line) }
.tokens small { display: block; font-size: 12px }
.up { background: rgb(var(--up) / calc(0.55 * var(--strength))) }
.down { background: rgb(var(--down) / calc(0.55 * var(--strength))) }
table { width: 100%; border-collapse: collapse; margin-top: 6px; font-size: 14px; overflow-wrap: normal }
th, td { padding: 3px 0 3px 8px; text-align: right; border-bottom: 1px solid var(--line) }
th:first-child, td:first-child { padding-left: 0; text-align: left; overflow-wrap: anywhere; min-width: 8em }
@media print {
  * { print-color-adjust: exact }
  #box::after { visibility: visible; max-height: none }
  #phrase { position: static }
  textarea, #phrase:has(.note), section:has(:placeholder-shown) { display: none }
  .tokens li, .finding, section { break-inside: avoid }
}
`;
