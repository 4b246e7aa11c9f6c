import { type EvalReport, getSubjectKey, type TrialRecord } from '@agentworkforce/evals';
import { type Html, html } from '../pages/html.js';

/** Renders one `<testsuite>` per persona and tier. Omits rows of stale persona versions. */
export function renderJunit({ rows, trials }: EvalReport): string {
  const current = rows.filter(({ stale }) => !stale);
  const suites = current.map((row) => {
    const rowTrials = trials.filter((trial) => getSubjectKey(trial) === getSubjectKey(row));
    const counts = html`tests="${rowTrials.length}" failures="${row.runs - row.passed}" errors="${row.errors}"`;
    return html`  <testsuite name="${row.persona}@${row.tier} (${row.model})" ${counts}>\n${rowTrials.map(renderTestCase)}  </testsuite>\n`;
  });
  const xml = html`<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="agentworkforce">\n${suites}</testsuites>\n`;
  // U+FFFE and U+FFFF are invalid in XML, even as character references.
  return xml.text.replace(/[\ufffe\uffff]/g, '\ufffd');
}

function renderTestCase(trial: TrialRecord): Html {
  const { suite, persona, tier, repeat, durationMs, verdict, error, checks, diff, denials } = trial;
  const failed = checks.filter(({ passed }) => !passed);
  const denialText = denials && ['Denied by permissions:', ...denials].join('\n');
  const failureText = [...failed.map(({ name, detail }) => `${name}\n${detail}`), denialText, diff]
    .filter(Boolean)
    .join('\n\n');
  const body = [
    verdict === 'error' && html`<error message="${error}"/>`,
    verdict === 'fail' && html`<failure message="${failed[0]?.name}">${failureText}</failure>`,
  ];
  return html`    <testcase classname="${suite}.${persona}@${tier}" name="${trial.case} #${repeat}" time="${durationMs / 1000}">${body}</testcase>\n`;
}
