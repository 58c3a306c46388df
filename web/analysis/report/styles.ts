/** The saved report carries these, and the page lends them to its preview. A sheet fits Letter and A4. */
export const REPORT_STYLES = `
@page { margin: 13mm; }
.report { color: #1c2731; font: 9.5pt/1.35 -apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif; overflow-wrap: break-word; print-color-adjust: exact; }
.report * { box-sizing: border-box; margin: 0; }
.sheet { max-width: 210mm; margin: 0 auto 1.25rem; padding: min(13mm, 4vw); border: 1px solid #dde2e7; background: #fff; }
.sheet > * + * { margin-top: 0.9em; }
.masthead { padding-bottom: 0.6em; border-bottom: 2px solid #1c2731; }
.title { font-size: 2.2em; line-height: 1.15; letter-spacing: -0.015em; }
.masthead p { font-size: 1.15em; }
.running { display: flex; justify-content: space-between; gap: 1em; padding-bottom: 0.3em; border-bottom: 1px solid #7c8894; }
.quiet, .running, thead th, dt.label { color: #53606c; }
.sheet .heading { margin-top: 1.1em; color: #1b5a85; font-size: 1.35em; break-after: avoid; }
.sheet .heading + * { margin-top: 0.35em; }
.answer { font-size: 1.2em; }
.warning { padding: 0.4em 0.7em; border-left: 3px solid #1b5a85; background: #eef5fa; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(10em, 1fr)); gap: 0.7em; }
.tiles div { display: flex; flex-direction: column; padding: 0.6em 0.8em; border-radius: 6px; background: #eef5fa; }
.tiles .value { order: -1; color: #134361; font-size: 1.7em; font-weight: 700; line-height: 1.25; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(20em, 1fr)); gap: 1em 2em; }
figure, tr, .definitions div { break-inside: avoid; }
figcaption { color: #53606c; }
svg { display: block; width: 100%; height: auto; }
svg text { fill: #53606c; font-size: 11px; text-anchor: middle; }
svg .value { fill: #1c2731; font-weight: 600; }
svg .bar { fill: #1b5a85; }
svg .tentative { fill: #d9e8f3; stroke: #1b5a85; stroke-dasharray: 3 2; }
svg .range { fill: none; stroke: #1c2731; }
svg .beside { text-anchor: start; }
svg .value.beside { stroke: #fff; stroke-width: 4; paint-order: stroke; font-size: 13px; }
svg .level { stroke: #53606c; stroke-dasharray: 5 4; }
svg .base { stroke: #7c8894; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.13em 0 0.13em 0.9em; border-bottom: 1px solid #dde2e7; text-align: right; }
td { white-space: nowrap; }
th:first-child { width: 26%; min-width: 7em; padding-left: 0; text-align: left; overflow-wrap: anywhere; }
thead th { border-color: #7c8894; font-size: 0.92em; vertical-align: bottom; }
tbody th { font-weight: 400; }
tr.total > * { border-top: 1px solid #7c8894; font-weight: 700; }
.pair th:first-child { width: 55%; }
.definitions { columns: 22em 2; column-gap: 2em; font-size: 0.88em; }
.definitions div { margin-bottom: 0.35em; }
.definitions :is(dt, dd) { display: inline; }
.definitions dt { font-weight: 700; }
@media print {
  .sheet { max-width: 184mm; margin-bottom: 0; padding: 0; border: 0; }
  .sheet + .sheet { break-before: page; }
  .scroll { overflow: visible; }
}
`;
