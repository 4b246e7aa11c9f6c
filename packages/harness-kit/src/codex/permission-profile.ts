import { type CodexSandboxMode, parseRule } from '@agentworkforce/workload-router';
import type { PolicyRule } from '../permissions/policy.js';
import { isTable, type Table, toOptionalString, toTable } from '../settings/settings-file.js';

/** The restrictions of the permission profile that a Codex config selects with `default_permissions`. */
export interface PermissionProfile {
  /** Set for a custom profile of the user's, which Codex loads itself and a launch can extend. */
  name?: string;
  isReadOnly: boolean;
  /** The entries that narrow access, by absolute path and by path in the project. */
  absolutePaths: Record<string, string>;
  projectPaths: Record<string, string>;
  deny: PolicyRule[];
}

const LAUNCH_PROFILE = 'agentworkforce';
const PROJECT_ROOT_KEYS = [':workspace_roots', ':project_roots'];
const DENIED = ['deny', 'none'];

export function readPermissionProfile(config: Table, scope: 'project' | 'user'): PermissionProfile | undefined {
  const name = toOptionalString(config.default_permissions);
  if (!name || name === ':danger-full-access') return undefined;
  const chain: Table[] = [];
  let base: string | undefined = name;
  for (let profile = toTable(config.permissions)[name]; isTable(profile) && !chain.includes(profile); ) {
    chain.unshift(profile);
    base = toOptionalString(profile.extends);
    profile = toTable(config.permissions)[base ?? ''];
  }
  const tables = chain.map(({ filesystem }) => toTable(filesystem));
  const absolute: Table = Object.assign({}, ...tables);
  const inProject: Table = Object.assign(
    {},
    ...tables.flatMap((table) =>
      PROJECT_ROOT_KEYS.map((key) => (typeof table[key] === 'string' ? { '.': table[key] } : toTable(table[key]))),
    ),
  );
  const absolutePaths = pickEntries(absolute, (path, access) => /^[/~]/.test(path) && DENIED.includes(access));
  const projectPaths = pickEntries(inProject, (path, access) => path !== '.' && access !== 'write');
  const rules = [
    ...Object.keys(absolutePaths).map((path) => `Read(${path.replace(/^\//, '//')})`),
    ...Object.entries(projectPaths).map(([path, access]) => `${access === 'read' ? 'Edit' : 'Read'}(./${path})`),
  ];
  const isWritable = [':workspace', ':danger-full-access'].includes(base ?? '') || (base && !base.startsWith(':'));
  return {
    name: scope === 'user' && !name.startsWith(':') ? name : undefined,
    isReadOnly: inProject['.'] === 'read' || !(isWritable || Object.values(inProject).includes('write')),
    absolutePaths,
    projectPaths,
    deny: rules.map(parseRule),
  };
}

/**
 * `--sandbox` discards every permission profile, so a launch that inherits one selects a profile of its own in place of
 * that flag. Returns no overrides when `profiles` restrict nothing that the flag would discard.
 */
export function planProfileOverrides(
  profiles: PermissionProfile[],
  sandbox: CodexSandboxMode,
  hasNetwork: boolean | undefined,
): string[] {
  const userProfile = profiles.findLast(({ name }) => name)?.name;
  if (!userProfile && profiles.every(({ deny }) => deny.length === 0)) return [];
  const isReadOnly = sandbox === 'read-only';
  const projectPaths = Object.assign({}, ...profiles.map((each) => each.projectPaths), isReadOnly && { '.': 'read' });
  const filesystem = Object.assign({}, ...profiles.map((each) => each.absolutePaths));
  if (Object.keys(projectPaths).length > 0) filesystem[':workspace_roots'] = projectPaths;
  const profile = {
    extends: userProfile ?? (isReadOnly ? ':read-only' : ':workspace'),
    filesystem,
    ...(hasNetwork !== undefined && { network: { enabled: hasNetwork && !isReadOnly } }),
  };
  return [`default_permissions="${LAUNCH_PROFILE}"`, `permissions.${LAUNCH_PROFILE}=${formatInlineTable(profile)}`];
}

function pickEntries(table: Table, isIncluded: (path: string, access: string) => boolean): Record<string, string> {
  const entries = Object.entries(table).filter((entry): entry is [string, string] => typeof entry[1] === 'string');
  return Object.fromEntries(entries.filter(([path, access]) => isIncluded(path, access)));
}

function formatInlineTable(value: unknown): string {
  if (!isTable(value)) return JSON.stringify(value);
  const entries = Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}=${formatInlineTable(item)}`);
  return `{${entries.join(',')}}`;
}
