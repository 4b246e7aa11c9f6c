import { isAbsolute, join, relative, resolve } from 'node:path';
import { EDIT_TOOLS, parseRule, READ_TOOLS, type Rule } from '@agentworkforce/workload-router';
import { isInside } from '../paths.js';

/** The directories that the paths in one Claude Code settings file are relative to. */
export interface RuleBases {
  projectRoot: string;
  home: string;
  /** The base of `/x`. */
  settingsRoot: string;
  /** The base of `x` and `./x`. */
  cwd: string;
}

/**
 * A rule of a Claude Code settings file with its path in a persona's syntax. In a deny or ask rule, Claude Code matches
 * a single name, with or without `./` and a final `/**`, at any depth.
 */
export function convertRule(text: string, list: 'allow' | 'ask' | 'deny', bases: RuleBases): Rule {
  const rule = parseRule(text);
  if (rule.subject === undefined || ![...READ_TOOLS, ...EDIT_TOOLS].includes(rule.tool)) return rule;
  const path = resolvePattern(rule.subject, list !== 'allow', bases);
  if (isInside(bases.projectRoot, path)) {
    const name = relative(bases.projectRoot, path) || '**';
    return { ...rule, subject: name.startsWith('**/') ? name : `./${name}` };
  }
  return { ...rule, subject: isInside(bases.home, path) ? `~/${relative(bases.home, path) || '**'}` : `/${path}` };
}

export function formatRule({ tool, subject }: Rule): string {
  return subject === undefined ? tool : `${tool}(${subject})`;
}

function resolvePattern(pattern: string, isRestriction: boolean, { home, settingsRoot, cwd }: RuleBases): string {
  if (pattern.startsWith('//')) return resolve(pattern.slice(1));
  if (/^~(\/|$)/.test(pattern)) return join(home, pattern.slice(1));
  if (isAbsolute(pattern)) return join(settingsRoot, pattern);
  const name = pattern.replace(/^\.\//, '');
  const isSingleName = isRestriction
    ? /^(?!\*\*|\.\.?(\/|$))[^/]+(\/(\*\*)?)?$/.test(name)
    : /^(?!\*\*)[^/]+$/.test(pattern);
  return isSingleName ? join(cwd, '**', name) : resolve(cwd, name);
}
