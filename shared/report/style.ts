export const STYLE = `
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2128; background: #fff; margin: 0 }
main { max-width: 880px; margin: auto; padding: 16px 16px 48px; overflow-wrap: anywhere }
h1 { font-size: 26px; margin: 8px 0 0 }
h2 { font-size: 19px; margin: 28px 0 6px }
h3 { font-size: 15px; margin: 10px 0 4px }
p { margin: 6px 0 }
.key { display: inline-block; margin-right: 1em }
.note, small { color: #59616b; font-size: 13px }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(230px, 1fr)); gap: 8px 24px }
.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(var(--card, 96px), 1fr)); gap: 12px; margin: 14px 0 8px }
.cards:has(> :nth-child(6)) { --card: min(40%, 180px) }
.card { border-top: 4px solid; background: #f6f7f9; padding: 8px 10px }
.card > * { display: block }
.card strong { font-size: clamp(20px, 6vw, 32px); line-height: 1.2 }
.warning { background: #fff4d6; padding: 6px 10px }
figure { margin: 4px 0 }
svg { display: block; width: 100%; height: auto; font-size: 12px }
.narrow { display: none }
@media (max-width: 600px) { .wide { display: none } .narrow { display: block } .cards { gap: 6px } }
.scroll { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-size: 14px; font-variant-numeric: tabular-nums }
th, td { padding: 3px 0 3px 12px; text-align: right; border-bottom: 1px solid #e4e7eb; white-space: nowrap }
th:first-child { text-align: left; padding-left: 0; white-space: normal; min-width: 7em }
th[scope=col] bdi { display: inline-block; width: max-content; max-width: 12em; white-space: normal }
th:first-child { position: sticky; left: 0; background: #fff }
th[scope=row] { font-weight: normal }
summary { cursor: pointer; color: #59616b; font-size: 13px }
blockquote { margin: 6px 0; padding: 2px 10px; border-left: 3px solid #d3d8de; font-size: 14px; white-space: pre-line }
`;
