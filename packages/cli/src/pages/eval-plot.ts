import { formatPassRate, type ReportRow } from '@agentworkforce/evals';
import { formatUsd } from '@agentworkforce/workload-router';
import { type Html, html } from './html.js';

/** Y coordinates are pixels and x coordinates are percentages, so the plot resizes without scaling its text. */
const [TOP, BOTTOM, HEIGHT] = [28, 208, 252];
const [LEFT, RIGHT] = [15, 89];

export const PLOT_CSS = `
.plot { width: 100%; margin: 0.75rem 0; }
.plot .grid { stroke: var(--line); }
.plot .range { stroke: currentColor; stroke-width: 2; }
.plot .mark { fill: currentColor; stroke: var(--card); }
.tier-minimum { color: var(--good); }
.tier-best-value { color: var(--accent); }
.tier-best { color: var(--warn); }
.tier-minimum, .tier-best-value, .tier-best { white-space: nowrap; }
`;

/** Each tier has its own shape, so that the plot does not depend on color. */
const TIER_MARKERS: Record<ReportRow['tier'], { glyph: string; path: string }> = {
  minimum: { glyph: '●', path: 'M-7 0a7 7 0 1 0 14 0a7 7 0 1 0 -14 0' },
  'best-value': { glyph: '■', path: 'M-6 -6h12v12h-12z' },
  best: { glyph: '▲', path: 'M0 -8l8 14h-16z' },
};

export function renderTierLabel(tier: ReportRow['tier']): Html {
  return html`<span class="tier-${tier}">${TIER_MARKERS[tier].glyph} ${tier}</span>`;
}

/** Plots pass rate against cost, with confidence intervals. Omits rows with an unknown cost. */
export function renderCostQualityPlot(rows: ReportRow[]): Html | undefined {
  const points = rows.flatMap(({ tier, costUsd, quality }) =>
    quality && costUsd !== null ? { tier, costUsd, ...quality } : [],
  );
  if (points.length === 0) return undefined;
  const maxCostUsd = roundUpAxisLimit(Math.max(...points.map(({ costUsd }) => costUsd)) || 0.01);
  const x = (usd: number): string => `${(LEFT + ((RIGHT - LEFT) * usd) / maxCostUsd).toFixed(2)}%`;
  const y = (rate: number): number => Math.round(BOTTOM - (BOTTOM - TOP) * rate);
  const rates = [0, 0.25, 0.5, 0.75, 1].map(
    (rate) => html`<line class="grid" x1="${LEFT}%" x2="${RIGHT}%" y1="${y(rate)}" y2="${y(rate)}"/>
      <text x="${LEFT - 2}%" y="${y(rate) + 4}" text-anchor="end">${formatPassRate(rate)}</text>`,
  );
  const costs = [0, maxCostUsd / 2, maxCostUsd].map(
    (usd) => html`<line class="grid" x1="${x(usd)}" x2="${x(usd)}" y1="${TOP}" y2="${BOTTOM}"/>
      <text x="${x(usd)}" y="${BOTTOM + 22}" text-anchor="middle">${formatUsd(usd)}</text>`,
  );
  const marks = points.map(
    ({ tier, costUsd, rate, low, high }) => html`<g class="tier-${tier}">
      <line class="range" x1="${x(costUsd)}" x2="${x(costUsd)}" y1="${y(low)}" y2="${y(high)}"/>
      <svg x="${x(costUsd)}" y="${y(rate)}" overflow="visible"><path class="mark" d="${TIER_MARKERS[tier].path}"/></svg></g>`,
  );
  const summary = points.map(({ tier, costUsd, rate }) => `${tier}: ${formatPassRate(rate)} at ${formatUsd(costUsd)}`);
  return html`<svg class="plot" height="${HEIGHT}" role="img" aria-label="Pass rate against cost. ${summary.join(', ')}">
    <text x="0" y="13">Pass rate</text>${rates}${costs}${marks}
    <text x="${(LEFT + RIGHT) / 2}%" y="${HEIGHT - 4}" text-anchor="middle">Cost of a run</text></svg>`;
}

/** Rounds `value` up to 1, 2, 4, 6 or 8 times a power of ten, so that the midpoint tick is also round. */
function roundUpAxisLimit(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(value));
  return unit * ([1, 2, 4, 6, 8].find((steps) => steps * unit >= value * (1 - 1e-9)) ?? 10);
}
