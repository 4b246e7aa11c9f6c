import type { McpServerSpec, RemoteMcpServer, Rule, StdioMcpServer } from '@agentworkforce/workload-router';
import { coversTool, serverInRules } from '@agentworkforce/workload-router';
import type { Launch } from '../adapter.js';
import { stagePaths } from '../paths.js';
import type { StagedFile } from '../plan.js';
import { Aliases } from '../references.js';
import { LAUNCH_VARIABLE } from '../run/process-tree.js';
import { literal, referencesIn } from '../templates.js';

interface McpPlan {
  /** The `mcp_servers` table, whose strings are templates. */
  table: Record<string, object>;
  /** Each server's name as Codex spells it in a tool's name, and its name in the rules. */
  servers: Record<string, string>;
  env: Record<string, string>;
  files: StagedFile[];
}

export function planCodexMcp(launch: Launch, userServers: string[]): McpPlan {
  const aliases = new Aliases();
  const bridge = stagePaths(launch.place).file('sse-bridge.cjs');
  const table: Record<string, object> = Object.fromEntries(userServers.map((name) => [name, { enabled: false }]));
  const servers: Record<string, string> = {};
  for (const [name, server] of Object.entries(launch.mcpServers)) {
    // Codex merges tables of one name, which would blend the persona's server with the user's.
    let key = serverInRules(name);
    while (key in table) key += '_persona';
    servers[key] = servers[key.replaceAll('-', '_')] = serverInRules(name);
    table[key] = {
      ...transport(server, launch, aliases, bridge),
      ...approvals(`mcp__${serverInRules(name)}`, launch),
      required: true,
      startup_timeout_sec: 60,
    };
  }
  const needsBridge = Object.values(launch.mcpServers).some(({ type }) => type === 'sse');
  return { table, servers, env: aliases.env, files: needsBridge ? [{ path: bridge, program: 'sse-bridge' }] : [] };
}

function transport(server: McpServerSpec, launch: Launch, aliases: Aliases, bridge: string): object {
  if (server.type === 'stdio') return stdioServer(server, launch);
  if (server.type === 'http') return httpServer(server, aliases);
  const headers = Object.entries(server.headers ?? {}).map(([name, value]) => [name, aliases.nameFor(value)] as const);
  const url = aliases.nameFor(server.url);
  return {
    command: literal(process.execPath),
    args: [literal(bridge), url, ...headers.flat()],
    env_vars: [url, ...headers.map(([, variable]) => variable), 'NODE_EXTRA_CA_CERTS', LAUNCH_VARIABLE],
  };
}

/** Codex gives a server only the variables that are named. */
function stdioServer({ command, args = [], env = {} }: StdioMcpServer, launch: Launch): object {
  const byName = Object.keys(env).filter((name) => env[name] === `\${${name}}` && !(name in launch.env));
  return {
    command,
    args,
    env: Object.fromEntries(Object.entries(env).filter(([name]) => !byName.includes(name))),
    env_vars: [...Object.keys(launch.env), ...byName, LAUNCH_VARIABLE],
  };
}

function httpServer({ url, headers = {} }: RemoteMcpServer, aliases: Aliases): object {
  const config = { url, http_headers: {} as Record<string, string>, env_http_headers: {} as Record<string, string> };
  let bearer: string | undefined;
  for (const [name, template] of Object.entries(headers)) {
    const token = name.toLowerCase() === 'authorization' ? /^Bearer (.+)$/.exec(template)?.[1] : undefined;
    if (referencesIn(template).length === 0) config.http_headers[name] = template;
    else if (token) bearer = aliases.nameFor(token);
    else config.env_http_headers[name] = aliases.nameFor(template);
  }
  return { ...config, ...(bearer && { bearer_token_env_var: bearer }) };
}

function approvals(server: string, { policy }: Launch): object {
  const listTools = (rules: Rule[]): string[] =>
    rules.flatMap(({ tool }) => (tool.startsWith(`${server}__`) ? tool.slice(server.length + 2) : []));
  // Without prompts, the hook has already refused whatever needs approval.
  if (!policy.canPrompt) return { default_tools_approval_mode: 'approve' };
  const asked = listTools(policy.ask);
  const asksByPattern =
    asked.some((tool) => tool.includes('*')) || policy.ask.some((rule) => coversTool(rule, `${server}__`));
  if (asksByPattern) return { default_tools_approval_mode: 'prompt' };
  const allowsAll = policy.mode === 'bypassPermissions' || policy.allow.some((rule) => coversTool(rule, `${server}__`));
  const modes = [
    ...(allowsAll ? [] : listTools(policy.allow)).map((tool) => [tool, { approval_mode: 'approve' }]),
    ...asked.map((tool) => [tool, { approval_mode: 'prompt' }]),
  ];
  return {
    default_tools_approval_mode: allowsAll ? 'approve' : 'prompt',
    ...((modes.length > 0 || !allowsAll) && { tools: Object.fromEntries(modes) }),
  };
}
