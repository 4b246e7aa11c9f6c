import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readAgentDotfiles } from '@relayfile/local-mount/dist/dotfiles.js';
import { isPathInside, listAncestors, lstatIfExists, toRelativePath } from '../disk/paths.js';
import { getErrorMessage, SandboxError } from '../errors.js';
import { normalizePatterns, toLiteralPattern } from './patterns.js';

export interface DotfileOptions {
  projectRoot: string;
  cwd: string;
  name: string;
  /** Other directories in which a launch has found a rule file. */
  otherDirectories?: string[];
}

export function isDotfile(path: string): boolean {
  return path.endsWith('.agentignore') || path.endsWith('.agentreadonly');
}

/** The rule files' patterns, relative to the root. Those from the root down to `cwd` are last, and take precedence. */
export function readDotfiles(options: DotfileOptions): { hidden: string[]; readonly: string[] } {
  const lists = listRuleDirectories(options).map((directory) => {
    const { ignoredPatterns, readonlyPatterns } = readRuleFiles(join(options.projectRoot, directory), options.name);
    const anchorPatterns = (patterns: string[]): string[] =>
      normalizePatterns(patterns).map((pattern) => anchorPattern(directory, pattern));
    return { hidden: anchorPatterns(ignoredPatterns), readonly: anchorPatterns(readonlyPatterns) };
  });
  return { hidden: lists.flatMap((list) => list.hidden), readonly: lists.flatMap((list) => list.readonly) };
}

/** The rule files that contribute a pattern to a launch. */
export function listProjectRuleFiles(options: DotfileOptions): string[] {
  return listRuleDirectories(options).flatMap((directory) => {
    const root = join(options.projectRoot, directory);
    const [shared, all] = [readRuleFiles(root), readRuleFiles(root, options.name)];
    const counts: [string, number][] = [
      ['.agentignore', shared.ignoredPatterns.length],
      ['.agentreadonly', shared.readonlyPatterns.length],
      [`.${toSafeName(options.name)}.agentignore`, all.ignoredPatterns.length - shared.ignoredPatterns.length],
      [`.${toSafeName(options.name)}.agentreadonly`, all.readonlyPatterns.length - shared.readonlyPatterns.length],
    ];
    return counts.filter(([, count]) => count > 0).map(([name]) => join(root, name));
  });
}

/** Converts a pattern from a rule file in `directory` to one relative to the project's root. */
export function anchorPattern(directory: string, pattern: string): string {
  if (directory === '') return pattern;
  const [sign, body] = pattern.startsWith('!') ? ['!', pattern.slice(1)] : ['', pattern];
  return `${sign}${toLiteralPattern(directory)}/${isAnchored(body) ? body.replace(/^\//, '') : `**/${body}`}`;
}

export function isAnchored(pattern: string): boolean {
  return pattern.slice(0, -1).includes('/') && !/^!?\*\*\//.test(pattern);
}

/** Makes `name` valid in file and branch names. */
export function toSafeName(name: string): string {
  return (
    name
      .replace(/[^\w-]/g, '-')
      .replace(/^-+/, '')
      .slice(0, 100) || 'session'
  );
}

export function listRuleDirectories({ projectRoot, cwd, otherDirectories: elsewhere = [] }: DotfileOptions): string[] {
  const directory = isPathInside(cwd, projectRoot) ? toRelativePath(projectRoot, cwd) : '';
  const down = directory === '' ? [''] : ['', ...listAncestors(directory).reverse(), directory];
  return [...elsewhere.filter((other) => !down.includes(other)), ...down];
}

/** An unreadable rule file stops the launch, which would otherwise expose the files that it hides. */
function readRuleFiles(directory: string, name?: string): ReturnType<typeof readAgentDotfiles> {
  const hint = 'Make it a readable UTF-8 text file with one gitignore pattern a line.';
  const prefixes = name === undefined ? [''] : ['', `.${toSafeName(name)}`];
  for (const file of prefixes.flatMap((prefix) => [`${prefix}.agentignore`, `${prefix}.agentreadonly`])) {
    const path = join(directory, file);
    if (!lstatIfExists(path)) continue;
    try {
      const text = readFileSync(path, 'utf8');
      if (text.includes('\0')) throw new Error('it is not UTF-8 text');
      if (/\r[^\r\n]/.test(text)) throw new Error('its lines end in a bare CR');
      if (text.split('\n').some((line) => line.length > 4096)) throw new Error('a line is over 4096 characters long');
    } catch (cause) {
      throw new SandboxError('unreadable-rules', `cannot read ${path}: ${getErrorMessage(cause)}`, { hint, cause });
    }
  }
  return readAgentDotfiles(directory, { agentName: name === undefined ? undefined : toSafeName(name) });
}
