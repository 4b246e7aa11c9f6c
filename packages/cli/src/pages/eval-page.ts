import {
  type EvalReport,
  formatPassRate,
  getSubjectKey,
  type ReportRow,
  type TrialRecord,
} from '@agentworkforce/evals';
import {
  formatCost,
  formatInterval,
  formatSeconds,
  formatTotalCost,
  getFirstFailedCheck,
  listReportWarnings,
  listRowNotes,
} from '../evals/format.js';
import { renderMetrics, renderSection, renderTable } from './components.js';
import { PLOT_CSS, renderCostQualityPlot, renderTierLabel } from './eval-plot.js';
import { type Html, type HtmlContent, html } from './html.js';
import { renderPage } from './page.js';

const CSS = `${PLOT_CSS}
small { display: block; font-size: 0.8125rem; color: var(--muted); }
td { overflow-wrap: anywhere; }
th.number { white-space: normal; }
summary small { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
details[open] summary small { display: none; }
details { border-top: 1px solid var(--line); }
`;
/** Longer trial lists are collapsed by default. */
const MAX_EXPANDED_TRIALS = 3;
const NUMERIC_COLUMNS = ['Passed', 'Cost and time'];

export function renderEvalPage(report: EvalReport): string {
  const { suites, rows, trials } = report;
  const countTrials = (verdict: string): number => trials.filter((trial) => trial.verdict === verdict).length;
  const personas = [...new Set(rows.map(({ persona }) => persona))];
  const body = html`<h1>Eval report</h1><p class="muted">${suites.join(', ')}</p>
    ${renderSection(
      'Trials',
      renderMetrics({
        Passed: countTrials('pass'),
        Failed: countTrials('fail'),
        Errors: countTrials('error'),
        Spent: formatTotalCost(report),
      }),
      html`<p class="muted">Ranges are 95% intervals, and exclude errors. Cost is the mean per run, with ~ for an
        estimate, and time is the median. Stale results are for an earlier version of the persona.</p>`,
      listReportWarnings(report).map((warning) => html`<p class="warn">${warning}</p>`),
    )}
    ${personas.map((persona) => renderPersonaSection(persona, report))}`;
  return renderPage({ title: `Eval report: ${suites.join(', ')}`, body, css: CSS });
}

function renderPersonaSection(persona: string, report: EvalReport): Html {
  const rows = report.rows.filter((row) => row.persona === persona);
  const stale = new Set(rows.filter((row) => row.stale).map(getSubjectKey));
  const renderTrialList = (heading: string, verdict: string): HtmlContent => {
    const trials = report.trials.filter((trial) => trial.persona === persona && trial.verdict === verdict);
    trials.sort((a, b) => a.case.localeCompare(b.case) || b.tier.localeCompare(a.tier) || a.repeat - b.repeat);
    return (
      trials.length > 0 && [
        html`<h3>${heading}</h3>`,
        trials.map((trial) =>
          renderTrialDetails(trial, stale.has(getSubjectKey(trial)), trials.length <= MAX_EXPANDED_TRIALS),
        ),
      ]
    );
  };
  return renderSection(
    persona,
    html`<p class="muted">Intent: ${rows[0]?.intent}</p>`,
    renderCostQualityPlot(rows.filter((row) => !row.stale)) ??
      html`<p class="muted">No plot: no current result has a known cost.</p>`,
    renderTable(['Tier', ...NUMERIC_COLUMNS], rows.map(renderRowCells), NUMERIC_COLUMNS),
    renderTrialList('Failures', 'fail'),
    renderTrialList('Errors', 'error'),
  );
}

function renderRowCells(row: ReportRow): HtmlContent[] {
  const { tier, model, harness, passed, runs, quality, durationMs } = row;
  return [
    html`${renderTierLabel(tier)}<small>${model} on ${harness}</small><small class="warn">${listRowNotes(row).join(', ')}</small>`,
    quality ? html`${passed}/${runs}, ${formatPassRate(quality.rate)}<small>${formatInterval(row)}</small>` : '-',
    quality ? html`${formatCost(row)}<small>${formatSeconds(durationMs)}</small>` : '-',
  ];
}

function renderTrialDetails(trial: TrialRecord, isStale: boolean, isOpen: boolean): Html {
  const { tier, repeat, error, checks, answer, diff, denials, verdict } = trial;
  const failed = checks.filter(({ passed }) => !passed);
  return html`<details${isOpen && html` open`}><summary>${trial.case} #${repeat} ${renderTierLabel(tier)}${isStale && ' (stale)'}
    <small class="bad">${getFirstFailedCheck(trial)}</small></summary>
    ${error && html`<pre>${error}</pre>`}
    ${failed.map(({ name, detail }) => html`<p class="bad"><code>${name}</code></p><pre>${detail}</pre>`)}
    ${denials && html`<p class="muted">Denied by permissions</p><pre>${denials.join('\n')}</pre>`}
    ${answer && html`<p class="muted">Answer</p><pre>${answer}</pre>`}
    ${verdict === 'fail' && (diff ? html`<p class="muted">Diff</p><pre>${highlightDiff(diff)}</pre>` : html`<p class="muted">No file changed.</p>`)}
  </details>`;
}

function highlightDiff(diff: string): HtmlContent[] {
  return diff.split(/(?<=\n)/).map((line) => {
    const kind = /^(diff |index |@@|\+\+\+ |--- )/.test(line) ? 'muted' : { '+': 'good', '-': 'bad' }[line[0] ?? ''];
    return kind ? html`<span class="${kind}">${line}</span>` : line;
  });
}
