import {
  coversTool,
  type Harness,
  HOOK_EVENTS,
  type PermissionMode,
  type PersonaHooks,
  parseRule,
  type Rule,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { stagePaths } from '../paths.js';
import type { PlanRequest } from '../plan.js';
import type { ScopedInstructions } from '../project/instruction-files.js';
import type { Restrictions } from '../settings/restrictions.js';
import { ruleFault } from './rule-faults.js';

/** A rule of the persona's, or one inherited from a harness's settings file. */
export interface PolicyRule extends Rule {
  /** The settings file that it was inherited from. */
  source?: string;
  /** The running harness enforces it without the launcher's hook. */
  isNative?: boolean;
  /** The harness applies this native path rule to its file tools, and not to shell commands. */
  needsShellCheck?: boolean;
  /** Later, weaker rules of an ordered rule list. An action that matches one is exempt. */
  exceptions?: PolicyRule[];
  /** Negated gitignore patterns that follow `subject`. */
  negations?: string[];
  /** `subject` is a wildcard whose `*` matches `/` too. `external` matches only paths outside the project. */
  pathSyntax?: 'wildcard' | 'external';
}

/** A launch's tool rules and hooks as plain data, with all that a hook needs to apply them. */
export interface Policy {
  harness: Harness;
  allow: Rule[];
  ask: PolicyRule[];
  deny: PolicyRule[];
  only?: Rule[];
  mode: PermissionMode;
  /** false turns a call that matches an `ask` rule into a refusal. */
  canPrompt: boolean;
  /** A call that would need the user's approval is refused, since nobody is there to give it. */
  refusesAsks: boolean;
  /** The harness has no tools for reading, so a command that only reads counts as `Read`. */
  readsByShell: boolean;
  workRoot: string;
  sandboxed: boolean;
  /** Staged files that the agent may read. */
  readable: string;
  home: string;
  /** The real project, when no guard keeps the agent out of it. */
  offLimits?: string;
  /** The persona's MCP servers: each name as the harness spells it, and the name in the rules. */
  servers: Record<string, string>;
  hooks: PersonaHooks;
  /** Present when nested and path-scoped instruction files are loaded on demand. */
  instructions?: ScopedInstructions;
  /** Where hook processes keep state between calls. */
  stateDirectory: string;
}

export function buildPolicy(
  { selection, place, env, headless, skills = [] }: PlanRequest,
  inherited?: Restrictions,
): Policy {
  const { allow = [], ask = [], deny = [], only, mode } = selection.permissions ?? {};
  const { harness, harnessSettings } = selection.runtime;
  const servers = Object.keys(selection.mcpServers ?? {});
  for (const rule of deny) checkRestriction(rule, 'deny', servers);
  for (const rule of ask) checkRestriction(rule, 'ask', servers);
  for (const rule of only ?? []) checkRestriction(rule, 'only', servers);
  const readOnly = harness !== 'codex' && harnessSettings.sandboxMode === 'read-only';
  if (readOnly && (mode === 'bypassPermissions' || allow.some((rule) => parseRule(rule).tool === 'Bash'))) {
    const reason = 'only Codex can stop an allowed command from writing';
    throw cannotKeep('harnessSettings.sandboxMode "read-only"', reason, 'Launch with --harness codex.');
  }
  const implied = [...(harnessSettings.webSearch === false ? ['WebSearch'] : []), ...(readOnly ? ['Edit'] : [])];
  const defaultMode = inherited?.defaultMode?.mode;
  return {
    harness,
    allow: [...allow, ...(inherited?.allow ?? []), ...(harnessSettings.webSearch ? ['WebSearch'] : [])].map(parseRule),
    ask: [...ask.map(parseRule), ...(inherited?.ask ?? [])],
    deny: [...[...deny, ...implied].map(parseRule), ...(inherited?.deny ?? [])],
    ...(only && { only: [...only, ...(skills.length > 0 ? ['Skill'] : [])].map(parseRule) }),
    mode: defaultMode === 'plan' ? 'plan' : (mode ?? (defaultMode || !place.sandboxed ? 'default' : 'acceptEdits')),
    canPrompt: !headless && !readOnly && defaultMode !== 'dontAsk',
    refusesAsks: readOnly,
    readsByShell: false,
    workRoot: place.workRoot,
    sandboxed: place.sandboxed,
    readable: stagePaths(place).readable,
    home: env.HOME ?? '/',
    ...(place.workRoot !== place.projectRoot && { offLimits: place.projectRoot }),
    servers: {},
    hooks: selection.hooks ?? {},
    stateDirectory: stagePaths(place).file('hook-state'),
  };
}

/** Whether some restriction holds only through the launcher's hook. */
export function blocksCalls({ deny, ask, only, offLimits }: Policy): boolean {
  return [...deny, ...ask].some((rule) => !rule.isNative) || only !== undefined || offLimits !== undefined;
}

/** A harness applies its own rules, but its matcher misses spellings of a command such as `git -C . push`. */
export function isCheckedByHook({ isNative, needsShellCheck = false, tool, subject }: PolicyRule): boolean {
  return !isNative || needsShellCheck || (tool === 'Bash' && subject !== undefined);
}

export function hasPersonaHooks(hooks: PersonaHooks = {}): boolean {
  return HOOK_EVENTS.some((event) => hooks[event]?.length);
}

/** Whether `rule` matches every call of `tool`. */
export function coversAllCalls(rule: PolicyRule, tool: string): boolean {
  return rule.subject === undefined && !rule.exceptions?.length && coversTool(rule, tool);
}

/** Whether every call of a tool is blocked. */
export function bansTool({ deny, only }: Policy, tool: string): boolean {
  if (deny.some((rule) => coversAllCalls(rule, tool))) return true;
  return only !== undefined && !only.some((rule) => coversTool(rule, tool));
}

/** `"rule" in permissions.deny`, or in the file that the rule was inherited from. */
export function describeRule({ text, source }: PolicyRule, list: 'deny' | 'ask'): string {
  return `"${text}" in ${source ?? `permissions.${list}`}`;
}

export function cannotKeep(rule: string, reason: string, hint?: string): WorkforceError {
  return new WorkforceError('restriction-not-kept', `cannot keep ${rule}: ${reason}`, { hint });
}

function checkRestriction(rule: string, list: string, servers: string[]): void {
  const fault = ruleFault(rule, servers);
  if (fault) throw cannotKeep(`"${rule}" in permissions.${list}`, fault.reason, fault.hint);
}
