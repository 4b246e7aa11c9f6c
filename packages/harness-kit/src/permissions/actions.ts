import { resolve } from 'node:path';
import { EDIT_TOOLS, READ_TOOLS } from '@agentworkforce/workload-router';
import { isInside, realPath } from '../paths.js';
import { editedPaths, onlyReads, patchedPaths, pathArguments, READING_PROGRAMS } from './commands.js';
import type { Policy } from './policy.js';
import { parseShellLine, type SimpleCommand } from './shell.js';

/** No system opens a longer path, and matching one takes time that grows with the square of its depth. */
const MAX_PATH = 4096;

/** A call of a tool, under the tool's name in a persona's rules. */
export interface ToolCall {
  tool: string;
  /** The command, path, URL or name that the call is about. */
  subject: string;
  cwd: string;
}

/** One of the things that a call does. A command line does several. */
export type Action =
  | { kind: 'command'; tool: 'Bash'; command: SimpleCommand; effect: 'reads' | 'edits' | 'unknown' }
  | { kind: 'file'; tool: string; path: string; by: 'tool' | 'redirect' | 'argument' }
  | { kind: 'other'; tool: string; subject: string };

/** undefined when a command line cannot be parsed. */
export function actionsOf({ tool, subject, cwd }: ToolCall, policy: Policy): Action[] | undefined {
  if (tool === 'Bash') return shellActions(subject, cwd, policy);
  if (![...READ_TOOLS, ...EDIT_TOOLS].includes(tool)) return [{ kind: 'other', tool, subject }];
  return [{ kind: 'file', tool, path: absolute(subject, cwd, policy), by: 'tool' }];
}

function shellActions(source: string, start: string, policy: Policy): Action[] | undefined {
  const line = parseShellLine(source);
  if (!line.isComplete) return undefined;
  const actions: Action[] = [];
  // Whether a `cd` ran is not known from the text, so a relative path counts in each folder that it may be in.
  const folders = new Set([start]);
  const addFiles = (tool: string, paths: string[], by: 'tool' | 'redirect' | 'argument'): void => {
    for (const folder of folders) {
      for (const path of paths) actions.push({ kind: 'file', tool, path: absolute(path, folder, policy), by });
    }
  };

  for (const command of line.commands) {
    const [program, target = '~'] = command.words;
    if (program === 'apply_patch') {
      for (const { tool, path } of patchedPaths(source)) addFiles(tool, [path], 'tool');
      if (patchedPaths(source).length > 0) continue;
    }
    const reads = onlyReads(command.words);
    const edited = reads ? undefined : editedPaths(command.words);
    const isPlain = !command.hasAssignments && (!command.isDynamic || takesAnyArguments(command));
    const editsProject = edited?.every((path) =>
      [...folders].every((folder) => isInside(policy.workRoot, realPath(absolute(path, folder, policy)))),
    );
    const effect = isPlain && reads ? 'reads' : isPlain && editsProject ? 'edits' : 'unknown';
    actions.push({ kind: 'command', tool: 'Bash', command, effect });
    addFiles('Read', pathArguments(command.words), 'argument');
    addFiles('Edit', edited ?? [], 'argument');
    if (program === 'cd') folders.add(absolute(target, [...folders].at(-1) ?? start, policy));
    if (folders.size > 32) return undefined;
  }
  addFiles('Read', line.reads, 'redirect');
  addFiles('Write', line.writes, 'redirect');
  return actions;
}

function takesAnyArguments({ words: [program] }: SimpleCommand): boolean {
  return program !== 'cd' && READING_PROGRAMS.includes(program ?? '');
}

function absolute(path: string, cwd: string, { home }: Policy): string {
  const expanded = path.replace(/^(~|\$HOME|\$\{HOME\})(?=\/|$)/, () => home);
  // Any other expansion could lead anywhere, so the path is not taken to be inside the project.
  return resolve(/^[$`~]/.test(expanded) ? '/' : cwd, expanded).slice(0, MAX_PATH);
}
