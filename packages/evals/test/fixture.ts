import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { runSuite } from '../src/index.js';

/**
 * A fake Claude Code that runs the prompt's first paragraph in `sh`. It can read `model` and set `answer` and `cost`.
 */
export const PROMPT_EXECUTING_HARNESS = `
  for arg; do [ "$last" = --model ] && model=$arg; last=$arg; done
  exec 3>&1; prompt=$(cat); answer=Done cost=0.01
  eval "$(printf '%s\\n' "$prompt" | sed '/^$/q')" >&2
  printf '{"type":"result","is_error":false,"result":"%s","modelUsage":{"%s":{"outputTokens":1%s}}}\\n' "$answer" "$model" "\${cost:+,\\"costUSD\\":$cost}"`;

/** A project with the persona `fixer` and a committed suite, `evals/suite.yaml`. */
export function createEvalFixture(suite, { project = {}, persona = {} } = {}) {
  const withSuiteDefaults = (fields) => ({ personas: ['fixer'], tiers: ['minimum'], ...fields });
  const fixer = { id: 'fixer', intent: 'fixing', harness: 'claude', ...persona };
  const fixture = machine({
    project: { 'a.txt': 'one\n', 'evals/suite.yaml': withSuiteDefaults(suite), ...project },
    home: { [`${PERSONAS}/fixer.json`]: fixer },
  });
  const harness = fixture.fakeHarness(PROMPT_EXECUTING_HARNESS);
  const catalogOptions = { cwd: fixture.project, env: fixture.env };
  return {
    ...fixture,
    harness,
    catalogOptions,
    workforceDirectory: join(fixture.home, PERSONAS, '..'),
    run: (options = {}) => runSuite('evals/suite.yaml', { ...catalogOptions, ...options }),
    writeSuite: (fields) => writeFiles(fixture.project, { 'evals/suite.yaml': withSuiteDefaults(fields) }),
    editPersona: (fields) => writeFiles(fixture.home, { [`${PERSONAS}/fixer.json`]: { ...fixer, ...fields } }),
  };
}

export function createCase(id, prompt, ...checks) {
  return { id, prompt, checks: checks.length ? checks : [{ answer: 'Done' }] };
}

/** Maps each case ID to its failed checks, or to its verdict if no check failed. */
export function getVerdicts({ report }) {
  const listFailedChecks = ({ checks }) =>
    checks.flatMap(({ passed, name, detail }) => (passed ? [] : `${name}: ${detail}`));
  return Object.fromEntries(
    report.trials.map((trial) => [trial.case, listFailedChecks(trial).join('\n') || trial.verdict]),
  );
}

/** Maps every file under `root`, including `.git`, to its contents. */
export function readDirectoryContents(root) {
  const files = readdirSync(root, { recursive: true }).filter((path) => statSync(join(root, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readText(root, path)]));
}
