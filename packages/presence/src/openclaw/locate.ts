// Resolves OpenClaw 2026.9 paths according to its documentation of environment variables and the agent workspace.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Env, expandPath, type FieldPath, type Locations, WorkforceError } from '@agentworkforce/workload-router';
import type { Json5Text } from './json5-text.js';

export interface OpenClawHome {
  config: string;
  state: string;
  /** Resolves `path` to an absolute path by OpenClaw's rules. */
  expand(path: string): string;
  env: Env;
}

export function findOpenClaw({ cwd, userHome }: Locations, env: Env): OpenClawHome {
  const home = expandPath(env.OPENCLAW_HOME?.trim() || userHome, cwd, userHome);
  const expand = (path: string): string => expandPath(path.trim(), cwd, home);
  const profile = env.OPENCLAW_PROFILE?.trim() || 'default';
  const directory = profile.toLowerCase() === 'default' ? '.openclaw' : `.openclaw-${profile}`;
  const state = expand(env.OPENCLAW_STATE_DIR?.trim() || join(home, directory));
  const config = expand(env.OPENCLAW_CONFIG_PATH?.trim() || join(state, 'openclaw.json'));
  if (existsSync(dirname(config))) return { config, state, expand, env };
  throw new WorkforceError('no-openclaw', `OpenClaw is not set up: ${dirname(config)} does not exist`, {
    hint: 'Run "openclaw setup", set OPENCLAW_STATE_DIR, or pass --no-openclaw.',
  });
}

/** Returns the target agent's workspace and the config path of its heartbeat. */
export function findOpenClawAgent(
  config: Json5Text,
  { state, expand, env }: OpenClawHome,
  requestedId?: string,
): { workspace: string; heartbeat: FieldPath } {
  const agents = listAgentPaths(config);
  const getAgentField = (agent: FieldPath, key: string): unknown => config.value([...agent, key]);
  const ids = [...agents.keys()];
  const planBlockRewrite = ids.filter((id) => getAgentField(agents.get(id) ?? [], 'default') === true);
  const isExplicit = config.value(['agents', 'ownership']) === 'explicit';
  const defaultAgentId =
    ids.length <= 1
      ? (ids[0] ?? 'main')
      : planBlockRewrite.length === 1 && !isExplicit
        ? planBlockRewrite[0]
        : undefined;
  const owner = config.value(['agents', 'defaults', 'systemAgent', 'agentId']) ?? defaultAgentId;
  const id = requestedId ?? owner;
  if (typeof id !== 'string' || !(agents.has(id) || id === defaultAgentId)) {
    const reason = requestedId ? `no agent named "${requestedId}"` : 'several agents, and no default one';
    throw new WorkforceError('usage', `OpenClaw has ${reason}`, {
      hint: `Set --openclaw-agent to one of: ${ids.join(', ') || defaultAgentId}.`,
    });
  }

  const readWorkspacePath = (field?: FieldPath): string | undefined => {
    const configuredPath = field && config.value([...field, 'workspace']);
    return typeof configuredPath === 'string' && configuredPath.trim()
      ? expand(expandVariables(configuredPath, env))
      : undefined;
  };
  const [entry, defaults] = [agents.get(id), ['agents', 'defaults']];
  const getInheritedWorkspace = (): string => {
    const shared = readWorkspacePath(defaults);
    if (id !== defaultAgentId) return shared ? join(shared, id) : join(state, `workspace-${id}`);
    return shared ?? expand(env.OPENCLAW_WORKSPACE_DIR?.trim() || join(state, 'workspace'));
  };
  // If any agent defines a heartbeat, only such agents run one, and they also inherit the defaults.
  const isOwn = id !== owner || [...agents.values()].some((agent) => getAgentField(agent, 'heartbeat'));
  return {
    workspace: readWorkspacePath(entry) ?? getInheritedWorkspace(),
    heartbeat: [...((isOwn && entry) || defaults), 'heartbeat'],
  };
}

/** Maps each agent id to its config path. An unmigrated config stores the agents in `agents.list`. */
function listAgentPaths(config: Json5Text): Map<string, FieldPath> {
  const [entries, list] = [config.value(['agents', 'entries']), config.value(['agents', 'list'])];
  if (!entries && Array.isArray(list))
    return new Map(list.map((agent, index) => [String(agent?.id), ['agents', 'list', index]]));
  return new Map(Object.keys(entries ?? {}).map((id) => [id, ['agents', 'entries', id]]));
}

function expandVariables(text: string, env: Env): string {
  return text.replace(/(\$?)\$\{([A-Z_][A-Z\d_]*)\}/g, (whole, escaped: string, name: string) => {
    const value = escaped ? whole.slice(1) : env[name];
    if (value) return value;
    throw new WorkforceError('unset-variable', `OpenClaw's workspace depends on ${name}, which is not set`);
  });
}
