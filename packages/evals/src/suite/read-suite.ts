import { statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import {
  driftPattern,
  type Env,
  expandPath,
  type FieldPath,
  findLocations,
  isGitRevision,
  locate,
  type PersonaTier,
  parseGitUrl,
  readDataFile,
  realPath,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { validateSuiteFile } from '../generated/suite-validators.js';
import { TIERS_BY_COST } from '../tiers.js';
import type { CaseFile, Check, StartStateFile } from './suite-file.js';

const CHECK_KINDS = ['run', 'answer', 'notAnswer', 'changed', 'untouched', 'drift'] as const;

/** A suite with defaults applied and absolute paths. */
export interface EvalSuite {
  name: string;
  path: string;
  personas: string[];
  tiers: readonly PersonaTier[];
  repeats: number;
  /** Paths hidden from the agent: the suite file, each `checkFiles` directory and `hide`. */
  hidden: string[];
  cases: EvalCase[];
}

export interface EvalCase extends Omit<CaseFile, 'start'> {
  start: StartState;
}

export interface StartState {
  kind: 'folder' | 'repository' | 'url';
  source: string;
  commit: string;
  setup?: string;
}

interface SuiteReadContext {
  reportProblem(field: FieldPath, message: string): void;
  /** Resolves `rawPath` to an absolute path, and reports a problem at `field` if it does not exist. */
  resolveExistingPath(field: FieldPath, rawPath: string, kind?: 'directory'): string;
}

/** Reads a YAML or JSON suite. Throws `invalid-suite` with every problem and its line number. */
export function readSuite(
  rawPath: string,
  { cwd = process.cwd(), env = process.env }: { cwd?: string; env?: Env } = {},
): EvalSuite {
  const path = realPath(resolve(cwd, rawPath));
  const file = readDataFile(path, validateSuiteFile);
  const suite = file.value;
  if (!suite) throw new WorkforceError('invalid-suite', `cannot load ${path}`, { problems: file.problems });

  const { checkoutRoot, userHome } = findLocations(dirname(path), env);
  const problems: { field: FieldPath; message: string }[] = [];
  const context: SuiteReadContext = {
    reportProblem: (field, message) => problems.push({ field, message }),
    resolveExistingPath(field, name, kind) {
      const absolute = realPath(expandPath(name, dirname(path), userHome));
      const stats = statSync(absolute, { throwIfNoEntry: false });
      if (!stats || (kind && !stats.isDirectory()))
        context.reportProblem(field, `${kind ?? 'file or directory'} not found: ${absolute}`);
      return absolute;
    },
  };
  const defaultStart = readStartState(suite.start ?? {}, ['start'], context);
  const ids = new Set<string>();
  const cases = suite.cases.map((caseFile, index): EvalCase => {
    const fieldPath = ['cases', index];
    if (ids.has(caseFile.id)) context.reportProblem([...fieldPath, 'id'], `duplicate case id "${caseFile.id}"`);
    ids.add(caseFile.id);
    for (const [checkIndex, check] of caseFile.checks.entries())
      validateCheck(check, [...fieldPath, 'checks', checkIndex], context);
    return {
      ...caseFile,
      start: caseFile.start ? readStartState(caseFile.start, [...fieldPath, 'start'], context) : defaultStart,
      checkFiles:
        caseFile.checkFiles &&
        context.resolveExistingPath([...fieldPath, 'checkFiles'], caseFile.checkFiles, 'directory'),
    };
  });
  const hide = (suite.hide ?? []).map((name, index) => context.resolveExistingPath(['hide', index], name));
  if (problems.length > 0)
    throw new WorkforceError('invalid-suite', `cannot load ${path}`, { problems: locate(file, problems) });
  return {
    name: suite.name ?? relative(checkoutRoot, path).replace(/\.\w+$/, ''),
    path,
    personas: suite.personas ?? [],
    tiers: suite.tiers ?? TIERS_BY_COST,
    repeats: suite.repeats ?? 1,
    hidden: [...new Set([path, ...hide, ...cases.flatMap(({ checkFiles }) => checkFiles ?? [])])],
    cases,
  };
}

function readStartState(
  { folder, repository, commit, setup }: StartStateFile,
  fieldPath: FieldPath,
  context: SuiteReadContext,
): StartState {
  const rest = { commit: commit ?? 'HEAD', setup };
  if (folder) {
    if (repository || commit)
      context.reportProblem(
        [...fieldPath, 'folder'],
        'expected start to have either folder, or repository and commit, not both',
      );
    return {
      kind: 'folder',
      source: context.resolveExistingPath([...fieldPath, 'folder'], folder, 'directory'),
      ...rest,
    };
  }
  const remote = repository && parseGitUrl(repository);
  if (!remote)
    return {
      kind: 'repository',
      source: context.resolveExistingPath([...fieldPath, 'repository'], repository ?? '.', 'directory'),
      ...rest,
    };
  if (!isGitRevision(rest.commit)) context.reportProblem([...fieldPath, 'commit'], 'expected a commit, tag or branch');
  return { kind: 'url', source: remote.url, ...rest, commit: commit ?? remote.revision ?? 'HEAD' };
}

function validateCheck(check: Check, fieldPath: FieldPath, { reportProblem }: SuiteReadContext): void {
  if (CHECK_KINDS.filter((kind) => kind in check).length !== 1)
    reportProblem(fieldPath, `expected a check to have exactly one of ${CHECK_KINDS.join(', ')}`);
  for (const key of ['exitCode', 'timeoutSeconds'] as const)
    if (key in check && !check.run) reportProblem([...fieldPath, key], `${key} requires run`);
  for (const key of ['changed', 'untouched'] as const) {
    for (const [index, pattern] of (check[key] ?? []).entries()) {
      const reason = validateFilePattern(pattern, index);
      if (reason) reportProblem([...fieldPath, key, index], `"${pattern}" would match no file: ${reason}`);
    }
  }
  for (const key of ['answer', 'notAnswer'] as const) {
    try {
      driftPattern(check[key] ?? '');
    } catch (error) {
      reportProblem([...fieldPath, key], (error as Error).message);
    }
  }
}

/** Returns the reason if `pattern` can never match, which would make its check independent of the agent's changes. */
function validateFilePattern(pattern: string, index: number): string | undefined {
  if (index === 0 && pattern.startsWith('!')) return '! only negates an earlier pattern, such as "*"';
  if (/^!?#/.test(pattern)) return 'escape a leading # as \\#';
  if (/\\(\w|$)/.test(pattern)) return 'separate directories with /';
  if (/(^!?|\/)\.\.(\/|$)/.test(pattern)) return "patterns are relative to the repository's root";
  return undefined;
}
