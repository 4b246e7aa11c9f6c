import type { McpServerSpec } from '@agentworkforce/workload-router';
import { coversTool, parseRule, type Rule } from '@agentworkforce/workload-router';
import { stringify } from 'smol-toml';
import { compact, nonEmpty, note } from '../draft.js';
import { serverRule } from '../read/settings.js';
import { type Agent, cannotKeep, leaveOut, leaveOutSettings } from './agent.js';

const WHOLE_REFERENCE = /^\$\{(\w+)\}$/;

/** A Codex agent. Codex has no rules for single commands or paths, so a limit on edits can only ask for a sandbox. */
export function writeCodex(agent: Agent): string {
  const { settings, permissions } = agent;
  const [only, deny] = [permissions.only?.map(parseRule), (permissions.deny ?? []).map(parseRule)];
  const limits = (tool: string): boolean =>
    deny.some((rule) => coversTool(rule, tool)) ||
    only?.some((rule) => !rule.subject && coversTool(rule, tool)) === false;
  const isReadOnly = permissions.mode === 'plan' || permissions.mode === 'default' || ['Edit', 'Write'].every(limits);
  if (isReadOnly || settings.sandboxMode === 'read-only') {
    const message = "NOT ENFORCED: the file asks for a read-only sandbox, but Codex gives a subagent its parent's";
    note(agent, isReadOnly ? 'permissions (Edit)' : 'harnessSettings.sandboxMode', message);
  }
  for (const tool of ['Bash', 'Read', 'Skill', ...(isReadOnly ? [] : ['Write'])].filter(limits))
    cannotKeep(agent, `permissions (${tool})`);
  if (permissions.allow?.length) leaveOut(agent, 'permissions.allow');
  if (permissions.ask?.length) cannotKeep(agent, 'permissions.ask');
  if (permissions.mode === 'bypassPermissions' || permissions.mode === 'auto') leaveOut(agent, 'permissions.mode');
  if (agent.color) leaveOut(agent, 'color');
  leaveOutSettings(agent, ['reasoning', 'sandboxMode', 'approvalPolicy', 'workspaceWriteNetworkAccess', 'webSearch']);
  // Codex refuses a file that names a policy which it no longer has.
  const isRetired = settings.approvalPolicy === 'untrusted' || settings.approvalPolicy === 'on-failure';
  if (isRetired) note(agent, 'harnessSettings.approvalPolicy', `${settings.approvalPolicy} became on-request`);

  const searches = limits('WebSearch') || limits('WebFetch') ? false : settings.webSearch;
  const servers = Object.entries(agent.servers).flatMap(([name, server]) => {
    const table = serverOf(server);
    const tools = toolsOf(serverRule(name), only, deny);
    if (!table || !tools)
      note(
        agent,
        `mcpServers.${name}`,
        "left out: Codex's format cannot express its transport, its references or its rules",
      );
    return table && tools ? [[name, { ...table, ...tools }]] : [];
  });
  const sandbox = settings.sandboxMode ?? (permissions.mode === 'acceptEdits' ? 'workspace-write' : undefined);
  const data = {
    name: agent.id,
    description: agent.description,
    model: agent.model?.replace(/^openai(-codex)?\//, ''),
    model_reasoning_effort: settings.reasoning,
    sandbox_mode: isReadOnly ? 'read-only' : sandbox,
    approval_policy: isRetired ? 'on-request' : settings.approvalPolicy,
    web_search: searches === undefined ? undefined : searches ? 'live' : 'disabled',
    developer_instructions: agent.prompt || agent.description,
    sandbox_workspace_write: compact({ network_access: settings.workspaceWriteNetworkAccess }),
    agents: limits('Agent') ? { enabled: false } : undefined,
    skills: compact({ config: nonEmpty(agent.skills.map((name) => ({ name, enabled: true }))) }),
    mcp_servers: compact(Object.fromEntries(servers)),
  };
  return `${stringify(data).trimEnd()}\n`;
}

/** Codex takes a variable only by its name: as a whole header, as a bearer token, or passed on as it is. */
function serverOf(server: McpServerSpec): object | undefined {
  const entries = Object.entries((server.type === 'stdio' ? server.env : server.headers) ?? {});
  const literals = entries.filter(([, value]) => !value.includes('${'));
  const literal = compact(Object.fromEntries(literals));
  if (server.type === 'stdio') {
    const passed = entries.filter(([name, value]) => WHOLE_REFERENCE.exec(value)?.[1] === name).map(([name]) => name);
    const isPlain = ![server.command, ...(server.args ?? [])].some((word) => word.includes('${'));
    if (!isPlain || literals.length + passed.length < entries.length) return undefined;
    return { command: server.command, args: server.args, env: literal, env_vars: nonEmpty(passed) };
  }
  const named = entries.flatMap(([name, value]) => (WHOLE_REFERENCE.test(value) ? [[name, value.slice(2, -1)]] : []));
  const token = entries.flatMap(
    ([name, value]) => (/^authorization$/i.test(name) && /^Bearer \$\{(\w+)\}$/.exec(value)?.[1]) || [],
  );
  if (
    server.type === 'sse' ||
    server.url.includes('${') ||
    literals.length + named.length + token.length < entries.length
  )
    return undefined;
  return {
    url: server.url,
    bearer_token_env_var: token[0],
    http_headers: literal,
    env_http_headers: compact(Object.fromEntries(named)),
  };
}

/** Undefined when the server is denied, or a wildcard picks among its tools. */
function toolsOf(server: string, only: Rule[] | undefined, deny: Rule[]): object | undefined {
  const isWhole = (rule: Rule): boolean => coversTool(rule, `${server}__\0`);
  const namesIn = (rules: Rule[]): string[] =>
    rules.filter(({ tool }) => tool.startsWith(`${server}__`)).map(({ tool }) => tool.slice(server.length + 2));
  const [enabled, disabled] = [only && !only.some(isWhole) ? namesIn(only) : undefined, namesIn(deny)];
  const hasWildcard =
    deny.some(({ tool }) => /^mcp__[^_]*\*/.test(tool)) ||
    [...(enabled ?? []), ...disabled].some((name) => name.includes('*'));
  return deny.some(isWhole) || hasWildcard ? undefined : { enabled_tools: enabled, disabled_tools: nonEmpty(disabled) };
}
