import { existsSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { coversTool, matchesWildcards } from '@agentworkforce/workload-router';
import ignore from 'ignore';
import { isInside, realPath } from '../paths.js';
import type { Action, ToolCall } from './actions.js';
import { commandForms, matchesCommand } from './command-forms.js';
import { matchesIgnoringOptions } from './global-options.js';
import type { Policy, PolicyRule } from './policy.js';

/** The first of `rules` that a call matches in any spelling. For deny rules, ask rules and the `tools` of a hook. */
export function findRestriction(
  rules: PolicyRule[],
  call: ToolCall,
  actions: Action[],
  policy: Policy,
): PolicyRule | undefined {
  return rules.find((rule) => {
    const isExempt = (action: Action): boolean =>
      rule.exceptions?.some((exception) => matchesAction(exception, action, policy)) ?? false;
    if (matchesWholeLine(rule, call)) return true;
    return actions.some((action) => restrictsAction(rule, action, policy) && !isExempt(action));
  });
}

/** Whether a deny or ask rule names the file at `path`, which is relative to the project's root. */
export function isReadRestricted(path: string, policy: Policy): boolean {
  const call = { tool: 'Read', subject: path, cwd: policy.workRoot };
  const action: Action = { kind: 'file', tool: 'Read', path: resolve(policy.workRoot, path), by: 'tool' };
  const rules = [...policy.deny, ...policy.ask].filter(({ subject }) => subject !== undefined);
  return findRestriction(rules, call, [action], policy) !== undefined;
}

/** Whether an action matches a rule as it is spelled. For allow and `only` rules. */
export function matchesAction(rule: PolicyRule, action: Action, policy: Policy): boolean {
  if (!coversTool(rule, action.tool)) return false;
  if (rule.subject === undefined) return true;
  if (action.kind === 'command') return matchesCommand(rule.subject, action.command.words);
  if (action.kind === 'file') {
    return (rule.pathSyntax ? matchesWildcardPath : matchesGitignorePath)(rule, action.path, policy);
  }
  if (action.tool !== 'WebFetch') return matchesWildcards(rule.subject, action.subject);
  const host = URL.canParse(action.subject) ? new URL(action.subject).hostname.replace(/\.$/, '') : '';
  return matchesWildcards(rule.subject.toLowerCase(), `domain:${host}`);
}

/** A rule such as `Bash(curl * | sh)` spans several commands. */
function matchesWholeLine({ tool, subject, exceptions }: PolicyRule, call: ToolCall): boolean {
  if (tool !== 'Bash' || call.tool !== 'Bash' || exceptions?.length) return false;
  return subject === undefined || matchesCommand(subject, call.subject.trim().split(/\s+/));
}

function restrictsAction(rule: PolicyRule, action: Action, policy: Policy): boolean {
  const { subject } = rule;
  if (action.kind === 'other') return matchesAction(rule, action, policy);
  if (action.kind === 'command') {
    if (!coversTool(rule, action.tool)) return false;
    // An allowlist of commands need not name `cd`, which runs nothing.
    if (subject === undefined) return !(rule.exceptions?.length && action.command.words[0] === 'cd');
    return commandForms(action.command.words).some(
      (words) => matchesCommand(subject, words) || matchesIgnoringOptions(subject, words),
    );
  }
  // Most arguments are not files: `Read(**/*secret*)` must not refuse a commit message that contains the word.
  const isMissing = action.by === 'argument' && action.tool === 'Read' && !existsSync(action.path);
  if (isMissing && (!subject || (rule.source && !/[*?[{$]/.test(action.path)))) return false;
  const tool = rule.tool === 'Read' && subject !== undefined ? 'Read' : action.tool;
  return [action.path, realPath(action.path)].some((path) => matchesAction(rule, { ...action, tool, path }, policy));
}

/** `//x` is absolute, `~/x` is in the home directory, and anything else is a gitignore pattern at the project's root. */
function matchesGitignorePath({ subject = '', negations = [] }: PolicyRule, path: string, policy: Policy): boolean {
  const [, start = '', rest = subject] = /^(\/\/|~\/|\.\/|(?:\.\.\/)+)(.*)$/s.exec(subject) ?? [];
  const root = start === '//' ? '/' : start === '~/' ? policy.home : resolve(policy.workRoot, start);
  if (!isInside(root, path)) return false;
  const rules = ignore().add([start ? `/${rest}` : rest, ...negations].map((pattern) => pattern.normalize()));
  const name = relative(root, path).normalize();
  // `x/**` covers a command that is given the directory `x` itself.
  return name === '' ? rest === '**' : rules.ignores(name) || (rest.endsWith('/**') && rules.ignores(`${name}/*`));
}

function matchesWildcardPath({ subject = '', pathSyntax }: PolicyRule, path: string, policy: Policy): boolean {
  const { workRoot, readable, home } = policy;
  if (isInside(readable, path) || (pathSyntax === 'external' && isInside(workRoot, path))) return false;
  const pattern = subject
    .replace(/^(~|\$HOME)(?=\/|$)/, () => home)
    .replace(/^\.\//, '')
    .normalize();
  const name = (pattern.startsWith('/') || pathSyntax === 'external' ? path : relative(workRoot, path)).normalize();
  return matchesWildcards(pattern, name) || (pattern.endsWith('/*') && matchesWildcards(pattern, `${name}/`));
}
