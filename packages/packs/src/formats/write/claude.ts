import type { McpServerSpec } from '@agentworkforce/workload-router';
import { parseRule } from '@agentworkforce/workload-router';
import { compact, nonEmpty, note } from '../draft.js';
import { type Agent, cannotKeep, impliedDenies, leaveOut, leaveOutSettings } from './agent.js';
import { withFrontMatter } from './yaml.js';

const COLOURS = ['red', 'blue', 'green', 'yellow', 'purple', 'orange', 'pink', 'cyan'];

/** A Claude Code subagent. */
export function writeClaude(agent: Agent): string {
  return withFrontMatter(toClaudeFields(agent), agent.prompt);
}

export function toClaudeFields(agent: Agent): Record<string, unknown> {
  const { only, deny = [], allow, mode } = agent.permissions;
  const color = COLOURS.find((known) => known === agent.color);
  if (agent.color && !color) leaveOut(agent, 'color');
  if (allow?.length) leaveOut(agent, 'permissions.allow');
  if (agent.permissions.ask?.length) cannotKeep(agent, 'permissions.ask');
  leaveOutSettings(agent, ['reasoning', 'sandboxMode', 'webSearch']);
  const offered = only && wholeTools(agent, only);
  return {
    name: agent.id,
    description: agent.description,
    model: agent.model?.replace(/^anthropic\//, ''),
    effort: agent.settings.reasoning,
    color,
    tools: offered?.length ? offered.join(', ') : offered,
    disallowedTools: nonEmpty(deniedTools(agent, [...deny, ...impliedDenies(agent)]))?.join(', '),
    permissionMode: mode,
    skills: nonEmpty(agent.skills),
    mcpServers: nonEmpty(Object.entries(agent.servers).map(([name, server]) => serverEntry(agent, name, server))),
  };
}

/** Claude Code fills in no `${VAR}` in a subagent's own servers, but a server that it starts inherits its variables. */
function serverEntry(agent: Agent, name: string, server: McpServerSpec): object | string {
  const isInherited = ([variable, value]: [string, string]): boolean => value === `\${${variable}}`;
  const own = server.type === 'stdio' ? Object.entries(server.env ?? {}).filter((entry) => !isInherited(entry)) : [];
  const inline = { ...server, env: compact(Object.fromEntries(own)) };
  if (!/\$\{[A-Z_]/.test(JSON.stringify(inline))) return { [name]: inline };
  note(agent, `mcpServers.${name}`, 'only named: it refers to a variable, so it must be defined in .mcp.json');
  return name;
}

/** A subagent gets a tool whole, whatever the brackets say, so a tool that is limited is not offered. */
function wholeTools(agent: Agent, only: string[]): string[] {
  const isWhole = (rule: string): boolean => parseRule(rule).subject === undefined || parseRule(rule).tool === 'Agent';
  for (const rule of only.filter((each) => !isWhole(each)))
    note(agent, 'permissions.only', `${rule} is not offered, since a subagent would get the whole tool`);
  return [...new Set(only.filter(isWhole).flatMap((rule) => (rule === 'Edit' ? [rule, 'Write'] : rule)))];
}

function deniedTools(agent: Agent, deny: string[]): string[] {
  return deny.map(parseRule).flatMap(({ text, tool, subject }) => {
    if (subject !== undefined)
      note(agent, 'permissions.deny', `${text} denies all of ${tool}, since a subagent has a tool whole or not at all`);
    if (tool === 'Read' && subject !== undefined) return ['Read', 'Grep'];
    return tool === 'Edit' ? ['Edit', 'Write', 'NotebookEdit'] : tool;
  });
}
