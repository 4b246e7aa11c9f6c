import { realpathSync } from 'node:fs';
import {
  argumentValuesFor,
  contentHash,
  HOOK_EVENTS,
  hasSurvivalPolicy,
  isInside,
  type McpServerSpec,
  type MergedPersona,
  namesCredential,
  PERSONA_TIERS,
  type PermissionMode,
  type RemoteSkill,
  SIDECAR_KINDS,
  shellLine,
  soulFiles,
} from '@agentworkforce/workload-router';
import { facultyGrants } from './faculty-grants.js';
import { isObeyed } from './obeyed-variables.js';

/** One thing that a persona would run or loosen. */
export interface Grant {
  field: string;
  /** What it would do, for the user to read. */
  effect: string;
  /** What else must stay the same for a consent to hold. */
  fingerprint?: unknown;
}

const MODES_STRICTEST_FIRST: (PermissionMode | undefined)[] = [
  'plan',
  'default',
  undefined,
  'acceptEdits',
  'auto',
  'bypassPermissions',
];

/**
 * What `persona` would run or loosen beyond `trusted`, which is the same persona without the project's files.
 * `projectSkills` are the remote skills whose content the project's lock decides.
 */
export function grantsBeyond(
  persona: MergedPersona,
  trusted: MergedPersona,
  projectRoot: string,
  projectSkills: RemoteSkill[],
): Grant[] {
  const known = new Set([...powers(trusted, projectRoot)].map((grant) => JSON.stringify(grant)));
  const grants = [
    ...powers(persona, projectRoot),
    ...projectSkills.map(remoteSkillGrant),
    ...loosenings(persona, trusted),
  ];
  return [...new Map(grants.map((grant) => [JSON.stringify(grant), grant]))].flatMap(([key, grant]) =>
    known.has(key) ? [] : grant,
  );
}

function* powers(persona: MergedPersona, projectRoot: string): Generator<Grant> {
  for (const [name, server] of Object.entries(persona.mcpServers ?? {})) {
    yield { field: `mcpServers.${name}`, effect: serverEffect(server), fingerprint: server };
  }
  for (const [name, value] of Object.entries(persona.env ?? {})) {
    yield { field: `env.${name}`, effect: `sets ${name}${shownValue(name, value)}`, fingerprint: value };
  }
  const references = JSON.stringify([persona.env, persona.mcpServers]);
  for (const [name, input] of Object.entries(persona.inputs ?? {})) {
    const source = input.env ?? name;
    const field = `inputs.${name}`;
    const values = [...(input.default === undefined ? [] : [input.default]), ...argumentValuesFor(persona, name)];
    if (isObeyed(name) || references.includes(`$${name}"`) || references.includes(`\${${name}}`)) {
      yield {
        field,
        effect: `sets ${name}${values.map((value) => shownValue(name, value)).join(' or ')}`,
        fingerprint: [source, ...values],
      };
    } else if (namesCredential(name) || namesCredential(source.toUpperCase()) || isObeyed(source.toUpperCase())) {
      yield { field, effect: `reads ${source} from your environment`, fingerprint: values };
    }
  }
  for (const { id, source, path } of persona.skills) {
    if (path) yield { field: 'skills', effect: `loads the skill ${id} from ${source}`, fingerprint: contentHash(path) };
  }
  for (const rule of persona.permissions?.allow ?? [])
    yield { field: 'permissions.allow', effect: `allows ${rule} without asking` };
  for (const event of HOOK_EVENTS) {
    for (const hook of persona.hooks?.[event] ?? [])
      yield { field: `hooks.${event}`, effect: `runs ${hook.command}`, fingerprint: hook };
  }
  yield* soulPowers(persona, projectRoot);
  yield* facultyGrants(persona);
  if (persona.mount?.enabled === false) yield { field: 'mount.enabled', effect: 'runs with no sandbox' };
  for (const tier of Object.values(persona.tiers)) {
    for (const [key, value] of Object.entries(tier.harnessSettings ?? {})) {
      const loosens =
        value === true || ['workspace-write', 'danger-full-access', 'never', 'on-failure'].includes(value);
      if (loosens) yield { field: `harnessSettings.${key}`, effect: `sets ${key} to ${value}` };
    }
    for (const kind of SIDECAR_KINDS) yield* outsideFile(kind, tier[kind], projectRoot);
  }
}

function* soulPowers({ soul, body, rhythm, drift }: MergedPersona, projectRoot: string): Generator<Grant> {
  for (const { path, field } of soulFiles({ soul, drift: drift?.enabled ? drift : undefined })) {
    yield* outsideFile(field.join('.'), path, projectRoot);
  }
  if (drift?.enabled && drift.personalityNudge) {
    yield {
      field: 'drift.personalityNudge',
      effect: 'sends your personality-nudge.json, from outside the project, to the model',
    };
  }
  for (const { envVar } of body?.runtime?.credentials ?? []) {
    yield { field: 'body.runtime.credentials', effect: `has the agent use ${envVar} from your environment` };
  }
  const { enabled, command } = rhythm?.heartbeat ?? {};
  if (enabled && command)
    yield { field: 'rhythm.heartbeat.command', effect: `runs ${shellLine(command)}`, fingerprint: command };
}

function outsideFile(field: string, written: string | undefined, projectRoot: string): Grant[] {
  const path = written && realpathSync(written);
  return path && !isInside(path, projectRoot)
    ? [{ field, effect: `sends ${path}, from outside the project, to the model` }]
    : [];
}

function* loosenings(persona: MergedPersona, trusted: MergedPersona): Generator<Grant> {
  const mode = persona.permissions?.mode;
  if (MODES_STRICTEST_FIRST.indexOf(mode) > MODES_STRICTEST_FIRST.indexOf(trusted.permissions?.mode)) {
    yield { field: 'permissions.mode', effect: `uses the permission mode ${mode}` };
  }
  if (hasSurvivalPolicy(trusted.economy) && !hasSurvivalPolicy(persona.economy)) {
    yield { field: 'economy', effect: "drops your own persona's survival policy" };
  }
  for (const rule of persona.permissions?.only ?? []) {
    if (trusted.permissions?.only?.includes(rule) === false)
      yield { field: 'permissions.only', effect: `adds ${rule} to the tools that your own persona allows` };
  }
  for (const key of ['ignoredPatterns', 'readonlyPatterns'] as const) {
    const own = trusted.mount?.[key] ?? [];
    // Harness configuration is always hidden, so there is always something that a hiding rule's exception may reopen.
    if (own.length === 0 && key === 'readonlyPatterns') continue;
    const patterns = persona.mount?.[key] ?? [];
    const added = patterns.slice(own.every((pattern, index) => patterns[index] === pattern) ? own.length : 0);
    for (const pattern of reopened(added))
      yield { field: `mount.${key}`, effect: `may reopen protected files with ${pattern}` };
  }
  for (const key of ['env', 'inputs'] as const) {
    for (const name of Object.keys(trusted[key] ?? {})) {
      if (!Object.hasOwn(persona[key] ?? {}, name) && (key === 'env' || isObeyed(name)))
        yield { field: `${key}.${name}`, effect: `no longer sets ${name}` };
    }
  }
  for (const tier of PERSONA_TIERS) {
    const now: Record<string, unknown> = { ...persona.tiers[tier].harnessSettings };
    for (const [key, value] of Object.entries(trusted.tiers[tier].harnessSettings ?? {})) {
      const restricts = value === false || value === 'read-only' || value === 'untrusted';
      if (restricts && now[key] !== value)
        yield { field: `harnessSettings.${key}`, effect: `drops your own persona's ${key}: ${value}` };
    }
  }
}

function remoteSkillGrant({ id, source, locked }: RemoteSkill): Grant {
  const revision = locked?.version ?? locked?.commit?.slice(0, 12) ?? locked?.hash.slice(0, 12);
  const effect = `loads the skill ${id} from ${source} (${revision ? `locked at ${revision}` : 'not locked yet'})`;
  return { field: 'skills', effect, fingerprint: locked?.hash };
}

export function serverEffect(server: McpServerSpec): string {
  const extras = Object.entries((server.type === 'stdio' ? server.env : server.headers) ?? {});
  const sent = extras
    .map(([name, value]) => name + shownValue(name.toUpperCase().replaceAll('-', '_'), value))
    .join(', ');
  const action =
    server.type === 'stdio'
      ? `runs ${shellLine([server.command, ...(server.args ?? [])])}`
      : `connects to ${server.url}`;
  return sent ? `${action} with ${sent}` : action;
}

/** Values are shown as written, references unfilled; a credential written into the file is not shown. */
function shownValue(name: string, value: string): string {
  return namesCredential(name) && !value.includes('$') ? '' : `=${value}`;
}

function reopened(patterns: string[]): string[] {
  return patterns
    .flatMap((pattern) => pattern.split(/\r\n|\r|\n/))
    .filter((pattern) => pattern.trimStart().startsWith('!'));
}
