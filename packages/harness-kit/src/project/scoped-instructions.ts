import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { isDirectory, isInside, listDirectoriesTo, realPath } from '../paths.js';
import { actionsOf, type ToolCall } from '../permissions/actions.js';
import { isReadRestricted } from '../permissions/match.js';
import type { Policy } from '../permissions/policy.js';
import { readTextIfPresent } from '../text-files.js';
import type { ImportContext } from './imports.js';
import { loadDirectoryInstructions } from './instruction-files.js';

/**
 * The nested instruction files and path-scoped rules for the files that `calls` touch, each once per conversation.
 * It runs inside the sandbox, where a hidden file does not exist.
 */
export function loadScopedInstructions(calls: ToolCall[], conversationId: string, policy: Policy): string {
  if (!policy.instructions) return '';
  const root = realPath(policy.workRoot);
  const accessedPaths = calls
    .flatMap((call) => actionsOf(call, policy) ?? [])
    .flatMap((action) => (action.kind === 'file' ? realPath(action.path) : []))
    .filter((path) => isInside(root, path));
  if (accessedPaths.length === 0) return '';

  const statePath = getInstructionStatePath(conversationId, policy);
  const earlierPaths = [
    ...policy.instructions.loadedPaths.map((name) => join(root, name)),
    ...(readTextIfPresent(statePath)?.split('\0') ?? []),
  ];
  const context: ImportContext = {
    root,
    isHidden: (name) => isReadRestricted(name, policy),
    loadedPaths: new Set(earlierPaths),
    problems: [],
  };
  const earlierCount = context.loadedPaths.size;
  const directories = accessedPaths.flatMap((path) =>
    listDirectoriesTo(root, isDirectory(path) ? path : dirname(path)),
  );
  const { layout } = policy.instructions;
  const sections = [...new Set(directories)]
    .filter((directory) => !/(^|\/)(node_modules|\.git)(\/|$)/.test(relative(root, directory)))
    .flatMap((directory) => loadDirectoryInstructions(directory, layout, context, accessedPaths));
  const newPaths = [...context.loadedPaths].slice(earlierCount);
  if (newPaths.length > 0) {
    mkdirSync(policy.stateDirectory, { recursive: true });
    appendFileSync(statePath, `${newPaths.join('\0')}\0`);
  }
  return sections.join('\n\n');
}

/** Removing this file makes a conversation load its scoped instructions again, as it must after a compaction. */
export function getInstructionStatePath(conversationId: string, { stateDirectory }: Policy): string {
  return join(stateDirectory, `instructions-${conversationId.replace(/\W/g, '-')}`);
}
