import { type Html, html } from './html.js';

const [HEIGHT, TOP, BOTTOM] = [190, 24, 160];
/** With more points than this, dots would hide the line. */
const MAX_DOTS = 40;

export const CHART_CSS = `
.chart { margin-top: 0.75rem; overflow: visible; }
.chart .grid { stroke: var(--line); }
.chart .series { stroke: var(--accent); stroke-width: 2; stroke-linecap: round; }
.chart circle { fill: var(--accent); }
.chart text { paint-order: stroke; stroke: var(--card); stroke-width: 4; }
`;

interface LineChartOptions {
  /** The chart's `aria-label`. */
  name: string;
  /** Oldest first; evenly spaced on the x axis. */
  points: { label: string; value: number }[];
  format(value: number): string;
  /** Y values of the grid lines. Defaults to zero, the minimum and the maximum. */
  levels?: number[];
}

/** Uses percentage x coordinates and no `viewBox`, so the chart resizes without scaling its text. */
export function renderLineChart({ name, points, format, levels }: LineChartOptions): Html {
  const values = points.map(({ value }) => value);
  const marks = levels ?? [Math.max(0, ...values), 0, Math.min(0, ...values)];
  const [low, high] = [Math.min(...marks), Math.max(...marks)];
  const y = (value: number): number => Math.round(BOTTOM - ((value - low) / (high - low || 1)) * (BOTTOM - TOP));
  const x = (index: number): string =>
    `${(points.length > 1 ? 1 + (98 * index) / (points.length - 1) : 50).toFixed(2)}%`;
  const spacedMarks = marks.filter((mark, index) =>
    marks.slice(0, index).every((other) => Math.abs(y(other) - y(mark)) > 18),
  );
  const grid = spacedMarks.map((mark) => html`<line class="grid" x1="0" x2="100%" y1="${y(mark)}" y2="${y(mark)}"/>`);
  const labels = spacedMarks.map((mark) => html`<text x="0" y="${y(mark) - 7}">${format(mark)}</text>`);
  const segments = values
    .slice(1)
    .map(
      (value, index) =>
        html`<line class="series" x1="${x(index)}" y1="${y(values[index] ?? 0)}" x2="${x(index + 1)}" y2="${y(value)}"/>`,
    );
  const dots = points.map(
    ({ label, value }, index) =>
      html`<circle cx="${x(index)}" cy="${y(value)}" r="3.5"><title>${label}: ${format(value)}</title></circle>`,
  );
  const endLabels = html`<text x="0" y="${HEIGHT - 6}">${points[0]?.label}</text>
    <text x="100%" y="${HEIGHT - 6}" text-anchor="end">${points.length > 1 && points.at(-1)?.label}</text>`;
  return html`<svg class="chart" width="100%" height="${HEIGHT}" role="img" aria-label="${name}">
    ${grid}${segments}${points.length <= MAX_DOTS && dots}${labels}${endLabels}</svg>`;
}
