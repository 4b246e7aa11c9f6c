import { patchedPaths } from '../permissions/commands.js';
import type { Policy } from '../permissions/policy.js';

/** Tools that only wait for, or look up, the ones that the rules decide. */
const BOOKKEEPING = /^(wait|tool_search|(clock_*)?sleep)$/;

/** What a call of one of Codex's tools amounts to, in the words of a persona's rules. */
export function codexCalls(
  name: string,
  input: Record<string, unknown>,
  { servers }: Policy,
): { tool: string; subject: string }[] {
  const text = (field: string): string => String(input[field] ?? '');
  if (BOOKKEEPING.test(name)) return [];
  if (name === 'Bash') return [{ tool: name, subject: text('command') }];
  if (name === 'apply_patch') return patchedPaths(text('command')).map(({ tool, path }) => ({ tool, subject: path }));
  if (name === 'view_image') return [{ tool: 'Read', subject: text('path') }];
  if (name === 'update_plan') return [{ tool: 'TodoWrite', subject: '' }];
  if (/(spawn|wait|close|resume|interrupt|list)_agents?$|send_(input|message)$|followup_task$/.test(name)) {
    return [{ tool: 'Agent', subject: text('agent_type') }];
  }
  if (/^web_?(run|search)$/.test(name)) return [{ tool: 'WebSearch', subject: JSON.stringify(input) }];
  const server = Object.keys(servers)
    .filter((spelling) => name.startsWith(`mcp__${spelling}__`))
    .sort((a, b) => b.length - a.length)[0];
  const tool = server ? `mcp__${servers[server]}__${name.slice(`mcp__${server}__`.length)}` : name;
  return [{ tool, subject: JSON.stringify(input) }];
}
