import type { HeldWork } from '@agentworkforce/session';
import { checkReply, createMatcherFactory } from '@agentworkforce/soul';
import { type DriftRules, type Env, WorkforceError } from '@agentworkforce/workload-router';
import ignore from 'ignore';
import type { CheckResult } from '../results/records.js';
import type { Check } from '../suite/suite-file.js';
import { runCommand } from './command.js';

const MAX_LISTED_NAMES = 10;

export interface CheckContext {
  work: HeldWork;
  /** Changed paths that would sync to the project; excludes protected paths. */
  changedPaths: string[];
  driftRules: DriftRules | undefined;
  env: Env;
  signal?: AbortSignal;
}

/** Throws if the check cannot be evaluated, such as on a regular expression timeout. */
export async function runCheck(check: Check, context: CheckContext): Promise<CheckResult> {
  const { exitCode: _, timeoutSeconds: __, ...checkFields } = check;
  const name = check.drift
    ? 'drift'
    : Object.entries(checkFields)
        .map(([key, value]) => `${key}: ${[value].flat().join(', ')}`)
        .join();
  const detail = await getCheckFailure(check, context);
  return detail ? { name, passed: false, detail } : { name, passed: true };
}

async function getCheckFailure(
  check: Check,
  { work, changedPaths, driftRules, env, signal }: CheckContext,
): Promise<string> {
  if (check.run) {
    const options = {
      cwd: work.sandbox.workRoot,
      env,
      secrets: work.secrets,
      projectRoot: work.projectRoot,
      signal,
      timeoutSeconds: check.timeoutSeconds,
    };
    const { exitCode, outputSummary } = await runCommand(work.sandbox, check.run, options);
    return exitCode === (check.exitCode ?? 0) ? '' : outputSummary;
  }
  if (check.changed) {
    const unmatched = check.changed.filter(
      (pattern, index, patterns) =>
        !isNegatedPattern(pattern) &&
        filterMatchingPaths([pattern, ...patterns.slice(index).filter(isNegatedPattern)], changedPaths).length === 0,
    );
    return formatNameList('no changed file matches', unmatched);
  }
  if (check.untouched)
    return formatNameList('unexpected changes to', filterMatchingPaths(check.untouched, changedPaths));
  const rules = check.drift
    ? driftRules
    : { mustMatch: [check.answer ?? []].flat(), mustNotMatch: [check.notAnswer ?? []].flat() };
  return getAnswerFailure(work.outcome.output, rules ?? {});
}

async function getAnswerFailure(answer: string, rules: DriftRules): Promise<string> {
  const match = createMatcherFactory(() => {})(answer);
  const { findings } = await checkReply(answer, rules, (rule) => {
    const matchResult = match(rule);
    if (matchResult === undefined) throw new WorkforceError('slow-pattern', `/${rule}/ timed out on the answer`);
    return matchResult;
  });
  return findings.map(({ expected, evidence }) => `the answer must ${expected}: ${evidence}`).join('\n');
}

/** The last matching pattern wins. Unlike in git, a `!` pattern can exclude a file inside a matched directory. */
function filterMatchingPaths(patterns: string[], paths: string[]): string[] {
  const rules = patterns.map((pattern) => ({
    isNegated: isNegatedPattern(pattern),
    matcher: ignore({ ignorecase: false, allowRelativePaths: true }).add(
      pattern.replace(/^!/, '').replace(/^\.\//, '/'),
    ),
  }));
  return paths.filter((path) => rules.findLast(({ matcher }) => matcher.ignores(path))?.isNegated === false);
}

function isNegatedPattern(pattern: string): boolean {
  return pattern.startsWith('!');
}

function formatNameList(prefix: string, names: string[]): string {
  const suffix = names.length > MAX_LISTED_NAMES ? ` and ${names.length - MAX_LISTED_NAMES} more` : '';
  return names.length > 0 ? `${prefix} ${names.slice(0, MAX_LISTED_NAMES).join(', ')}${suffix}` : '';
}
