import {
  type AccountEntry,
  formatUsd,
  hasSurvivalPolicy,
  roundUsd,
  VITALITY_WEIGHTS,
  type Vitality,
} from '@agentworkforce/workload-router';
import { count } from '../output.js';
import {
  type AccountStatus,
  formatAmount,
  formatBalance,
  formatPercent,
  formatTime,
  getRecommendations,
  getSignedAmount,
} from '../spend/account.js';
import { renderList, renderMetrics, renderSection, renderTable } from './components.js';
import { type Html, type HtmlContent, html } from './html.js';
import { CHART_CSS, renderLineChart } from './line-chart.js';
import { renderPage } from './page.js';

const MAX_ENTRIES_SHOWN = 20;
const MAX_CHART_POINTS = 200;
const TIER_CSS_CLASSES = {
  uninitialized: 'muted',
  suspended: 'bad',
  critical: 'bad',
  optimizing: 'warn',
  normal: 'good',
};
const COMPONENT_LABELS = {
  liquidity: 'Runway',
  profitability: "Today's margin",
  efficiency: "Today's return",
  trend: 'Trend',
};

export function renderVitalityPage(status: AccountStatus, now: Date): string {
  const { vitality, entries, resolution } = status;
  const { persona, selection } = resolution;
  const { totals, today, parts } = vitality;
  const name = persona.soul?.identity?.personaName ?? persona.id;
  const recommendations = Object.values(getRecommendations(status));
  const routing = hasSurvivalPolicy(persona.economy)
    ? `${persona.id}@${selection.tier} (${selection.rationale})`
    : 'The survival policy is off, so routing ignores the account.';
  const componentRows = (Object.keys(parts) as (keyof typeof parts)[]).map((part) => [
    COMPONENT_LABELS[part],
    parts[part].toFixed(2),
    `${VITALITY_WEIGHTS[part] * 100}%`,
  ]);
  const body = [
    html`<h1>Vitality of ${name}</h1><p>${persona.description}</p>`,
    html`<p class="muted">As of ${formatTime(now.toISOString())}. Times are in UTC.</p>`,
    renderSection('Health', renderHealthMetrics(vitality), html`<h3>Routing</h3><p>${routing}</p>`),
    recommendations.length > 0 && renderSection('Recommendations', renderList(recommendations)),
    renderSection(
      'Account',
      renderMetrics({
        Deposits: formatUsd(totals.depositsUsd),
        Income: formatUsd(totals.incomeUsd),
        Withdrawn: formatUsd(totals.withdrawalsUsd),
        Costs: formatUsd(totals.costUsd),
        'Income today': formatUsd(today.incomeUsd),
        'Costs today': formatUsd(today.costUsd),
      }),
      entries.length > 0 && [html`<h3>Balance after each entry</h3>`, renderBalanceChart(entries)],
    ),
    vitality.tier !== 'uninitialized' &&
      renderSection(
        'Score components',
        renderTable(['Component', 'Value', 'Weight'], componentRows, ['Value', 'Weight']),
      ),
    renderSection('Latest entries', renderLatestEntries(entries)),
  ];
  return renderPage({ title: `Vitality of ${name}`, body, css: CHART_CSS });
}

export function renderHealthMetrics(vitality: Vitality): Html {
  const { tier, score, runwayDays, dailyBurnUsd, trend, estimatedCosts, unknownCosts } = vitality;
  const caveats = [
    estimatedCosts > 0 && `~ The balance includes ${count(estimatedCosts, 'estimated cost')}. `,
    unknownCosts > 0 && `It may be lower, by ${count(unknownCosts, 'unknown cost')}.`,
  ];
  return html`${renderMetrics({
    Vitality: html`<span class="${TIER_CSS_CLASSES[tier]}">${tier}</span>`,
    Score: formatPercent(score),
    Balance: formatBalance(vitality),
    Runway: runwayDays === null ? 'no spending' : `${runwayDays.toFixed(1)} days`,
    'Daily rate': formatUsd(dailyBurnUsd),
    Trend: trend,
  })}${caveats.some(Boolean) && html`<p class="muted">${caveats}</p>`}`;
}

function renderBalanceChart(entries: AccountEntry[]): Html {
  let balance = 0;
  const points = entries.map((entry) => {
    balance += getSignedAmount(entry);
    return { label: formatTime(entry.at), value: roundUsd(balance) };
  });
  return renderLineChart({
    name: 'The balance after each entry',
    points: points.slice(-MAX_CHART_POINTS),
    format: formatUsd,
  });
}

function renderLatestEntries(entries: AccountEntry[]): HtmlContent {
  if (entries.length === 0) return html`<p class="muted">None yet.</p>`;
  const rows = entries
    .slice(-MAX_ENTRIES_SHOWN)
    .reverse()
    .map((entry) => [
      html`${entry.type} <span class="muted">${formatTime(entry.at)}</span><div class="wrap">${entry.note ?? entry.model}</div>`,
      formatAmount(entry),
    ]);
  return renderTable(['Entry', 'Amount'], rows, ['Amount']);
}
