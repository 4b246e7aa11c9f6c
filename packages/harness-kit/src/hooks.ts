import type { Launch } from './adapter.js';
import { stagePaths } from './paths.js';
import { hasPersonaHooks, type Policy } from './permissions/policy.js';
import type { Gap, LaunchPlace, StagedFile } from './plan.js';
import { jsonText } from './text-files.js';

/** A shell command that the harness runs on an event. Claude Code and Codex share the events and the protocol. */
export interface Hook {
  event: 'SessionStart' | 'PreToolUse' | 'PostToolUse' | 'UserPromptSubmit' | 'Stop';
  command: string;
  /** For a harness that can post the hook's input here itself, which saves starting a process. */
  url?: string;
}

/** The hooks of a launch, and the files that they need. The tool hook is there only when a policy is given. */
export function planHooks(
  { place, hookUrl }: Launch,
  policy: Policy | undefined,
): { hooks: Hook[]; files: StagedFile[] } {
  const paths = stagePaths(place);
  const hooks: Hook[] = [{ event: 'SessionStart', command: `{ cat; echo; } >> ${shellWord(paths.journal)}` }];
  const files: StagedFile[] = [];
  if (hookUrl) {
    const relay = paths.file('relay-hook.cjs');
    const command = `NODE_OPTIONS= ${[process.execPath, relay, hookUrl].map(shellWord).join(' ')}`;
    files.push({ path: relay, program: 'relay-hook' });
    hooks.push(
      // Claude Code never posts this event. The test spares a process at every start.
      { event: 'SessionStart', command: runAfterCompaction(command) },
      { event: 'UserPromptSubmit', command, url: hookUrl },
      { event: 'Stop', command, url: hookUrl },
    );
  }
  if (!policy) return { hooks, files };

  const run = `NODE_OPTIONS= ${getToolHookArgv(place).map(shellWord).join(' ')}`;
  // Both harnesses let a call through when its hook fails with any status but 2.
  const refuse = `{ [ $? = 2 ] || echo "Blocked: the tool rules could not be checked." >&2; exit 2; }`;
  hooks.push({ event: 'PreToolUse', command: `${run} || ${refuse}` });
  if (policy.hooks.sessionStart?.length) hooks.push({ event: 'SessionStart', command: run });
  // A compaction drops the scoped instructions. The test spares a process at every start.
  else if (policy.instructions) hooks.push({ event: 'SessionStart', command: runAfterCompaction(run) });
  if (policy.hooks.afterTool?.length) hooks.push({ event: 'PostToolUse', command: run });
  if (policy.hooks.stop?.length) hooks.push({ event: 'Stop', command: run });
  files.push({ path: paths.toolHook, program: 'tool-hook' }, { path: paths.policy, contents: jsonText(policy) });
  return { hooks, files };
}

export function getToolHookArgv(place: LaunchPlace): string[] {
  const { toolHook, policy, journal } = stagePaths(place);
  return [process.execPath, toolHook, policy, journal];
}

function runAfterCompaction(command: string): string {
  return `input=$(cat); case "$input" in *'"compact"'*) printf %s "$input" | ${command};; esac`;
}

/** Whether the tool hook has work besides the rules. */
export function extendsToolHook({ hooks, instructions }: Policy): boolean {
  return hasPersonaHooks(hooks) || instructions !== undefined;
}

/** The gaps of a launch whose hooks an administrator has turned off, and whose restrictions do not depend on them. */
export function hookGaps({ hookUrl, policy }: Launch, turnedOffBy: string | undefined): Gap[] {
  const gaps: Gap[] = [];
  if (!turnedOffBy) return gaps;
  if (hookUrl) gaps.push({ field: 'drift', message: `${turnedOffBy} turns off the hooks that it needs` });
  if (policy.instructions)
    gaps.push({ field: 'projectConfig', message: `${turnedOffBy} turns off the hook that loads nested instructions` });
  return gaps;
}

export function hooksByEvent(hooks: Hook[]): [Hook['event'], Hook[]][] {
  const events = new Set(hooks.map((hook) => hook.event));
  return [...events].map((event) => [event, hooks.filter((hook) => hook.event === event)]);
}

export function shellWord(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
