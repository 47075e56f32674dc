export const STYLE = `
:root { color-scheme: light dark; --up: 29 111 184; --down: 190 72 6; --quiet: #59616b; --line: #8884 }
@media (prefers-color-scheme: dark) { :root { --up: 110 178 245; --down: 250 150 85; --quiet: #a9b1bb } }
* { box-sizing: border-box }
body { font: 16px/1.45 system-ui, sans-serif; max-width: 820px; margin: auto; padding: 16px; overflow-wrap: anywhere }
h1 { font-size: 24px; margin: 0 0 12px }
h2, label { display: block; font-size: 16px; font-weight: bold; margin: 0 0 6px }
p { margin: 6px 0 }
textarea, input { width: 100%; font: inherit; padding: 8px 10px; border: 1px solid var(--quiet); border-radius: 6px }
textarea { font-size: 18px; resize: vertical }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(280px, 1fr)); gap: 20px 32px; margin-top: 24px }
.note { color: var(--quiet); font-size: 14px }
.warning { border-left: 3px solid rgb(var(--down)); padding-left: 8px }
.positive, .winner { color: rgb(var(--up)) }
.negative { color: rgb(var(--down)) }
.neutral, .loser { color: var(--quiet) }
.label { font-size: 24px; margin-right: 6px }
.probabilities { display: grid; grid-template-columns: fit-content(45%) 1fr 3em; column-gap: 10px }
summary { cursor: pointer }
.probability { display: grid; grid-column: 1 / -1; grid-template-columns: subgrid; align-items: center; font-size: 14px }
.probability > :last-child { text-align: right }
.bar { height: 8px; background: var(--line) }
.fill { display: block; height: 100%; background: currentColor }
.tokens { display: flex; flex-wrap: wrap; gap: 4px; list-style: none; padding: 0; margin: 14px 0 0 }
.tokens li { padding: 3px 8px; border-radius: 4px; text-align: center; outline: 1px solid var(--line) }
.tokens small { display: block; font-size: 12px }
.up { background: rgb(var(--up) / var(--strength)) }
.down { background: rgb(var(--down) / var(--strength)) }
table { width: 100%; border-collapse: collapse; margin-top: 6px; font-size: 14px; overflow-wrap: normal }
th, td { padding: 3px 0 3px 8px; text-align: right; border-bottom: 1px solid var(--line) }
th:first-child, td:first-child { padding-left: 0; text-align: left; overflow-wrap: anywhere; min-width: 8em }
`;
