import { listAncestors, toRelativePath } from '../disk/paths.js';
import type { FileRules } from '../sandbox-types.js';
import { anchorPattern, type DotfileOptions, isAnchored, readDotfiles } from './dotfiles.js';
import { createMatcher, type Matcher, normalizePatterns, toLiteralPattern } from './patterns.js';

/** An agent must not loosen its own next launch. */
const BUILT_IN_READONLY = ['.agentworkforce/', '.agentignore', '.agentreadonly', '.*.agentignore', '.*.agentreadonly'];

/** Every pattern that applies to a session, as plain data. */
export interface RuleSet extends Required<Omit<FileRules, 'base'>> {
  projectHidden: string[];
  projectReadonly: string[];
  caseless: boolean;
}

export interface Rules {
  set: RuleSet;
  isHidden: Matcher;
  /** Hidden by the persona's or the project's own patterns, so that git must not have its content either. */
  isHiddenFromHistory: Matcher;
  isReadOnly: Matcher;
  /** Hidden or read-only by the persona's or the project's own patterns. */
  isRestricted: Matcher;
}

export function readRuleSet(options: DotfileOptions, rules: FileRules, caseless: boolean): RuleSet {
  const dotfiles = readDotfiles(options);
  const rebasePatterns = (patterns: string[]): string[] =>
    normalizePatterns(patterns).flatMap((pattern) => rebasePattern(rules.base ?? '', pattern));
  return {
    harnessConfig: normalizePatterns(rules.harnessConfig),
    hidden: rebasePatterns(rules.hidden),
    readonly: rebasePatterns(rules.readonly),
    writable: rebasePatterns(rules.writable ?? []),
    projectHidden: dotfiles.hidden,
    projectReadonly: dotfiles.readonly,
    caseless,
  };
}

/** What is hidden in the project is hidden in each of the `worktrees` inside it too. */
export function compileRules(set: RuleSet, worktrees: () => string[]): Rules {
  const applyToWorktrees =
    (hides: Matcher): Matcher =>
    (path, isDirectory) =>
      hides(path, isDirectory) ||
      worktrees().some((top) => path.startsWith(`${top}/`) && hides(toRelativePath(top, path), isDirectory));
  const compileLists = (...lists: string[][]): Matcher => createMatcher(lists.flat(), set.caseless);
  const [builtIn, writable] = [compileLists(BUILT_IN_READONLY), compileLists(set.writable)];
  // The project's lists are matched separately, so that a persona's `!` pattern cannot override them.
  const projectHides = compileLists(set.projectHidden);
  const conceals = applyToWorktrees(combineMatchers(compileLists(set.hidden), projectHides));
  const chosenReadonly = combineMatchers(compileLists(set.readonly), compileLists(set.projectReadonly));
  return {
    set,
    isHidden: applyToWorktrees(combineMatchers(compileLists(set.harnessConfig, set.hidden), projectHides)),
    isHiddenFromHistory: conceals,
    isReadOnly: combineMatchers(
      chosenReadonly,
      (path, isDirectory) => builtIn(path, isDirectory) && !writable(path, isDirectory),
    ),
    isRestricted: combineMatchers(conceals, chosenReadonly),
  };
}

export function listPatterns(set: RuleSet): { hidden: string[]; readonly: string[] } {
  return {
    hidden: [...set.harnessConfig, ...set.hidden, ...set.projectHidden],
    readonly: [
      ...BUILT_IN_READONLY,
      ...set.writable.map((pattern) => `!${pattern}`),
      ...set.readonly,
      ...set.projectReadonly,
    ],
  };
}

/**
 * `*` also matches the directories above `base`. They are un-ignored, or no later `!` pattern could match below them.
 */
function rebasePattern(base: string, pattern: string): string[] {
  if (base === '') return [pattern];
  if (isAnchored(pattern)) return [anchorPattern(base, pattern)];
  if (!/^[*/]+$/.test(pattern)) return [pattern];
  return [pattern, ...[base, ...listAncestors(base)].map((directory) => `!${toLiteralPattern(directory)}/`)];
}

function combineMatchers(first: Matcher, second: Matcher): Matcher {
  return (path, isDirectory) => first(path, isDirectory) || second(path, isDirectory);
}
