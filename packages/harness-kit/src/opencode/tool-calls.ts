import { patchedPaths } from '../permissions/commands.js';

/** OpenCode's tools: the name in a persona's rules, and the argument that a rule's brackets are about. */
export const OPENCODE_TOOLS = new Map<string, [tool: string, field: string]>([
  ['bash', ['Bash', 'command']],
  ['read', ['Read', 'filePath']],
  ['lsp', ['Read', 'filePath']],
  ['grep', ['Grep', 'path']],
  ['glob', ['Glob', 'path']],
  ['edit', ['Edit', 'filePath']],
  ['write', ['Write', 'filePath']],
  ['webfetch', ['WebFetch', 'url']],
  ['websearch', ['WebSearch', 'query']],
  ['task', ['Agent', 'subagent_type']],
  ['skill', ['Skill', 'name']],
  ['todowrite', ['TodoWrite', '']],
  ['question', ['AskUserQuestion', '']],
]);

/** What a call of one of OpenCode's tools amounts to, in the words of a persona's rules. */
export function opencodeCalls(
  name: string,
  input: Record<string, unknown>,
  servers: string[],
): { tool: string; subject: string }[] {
  if (name === 'apply_patch') {
    return patchedPaths(String(input.patchText)).map(({ tool, path }) => ({ tool, subject: path }));
  }
  // OpenCode turns a call of a tool that it does not offer into this one.
  if (name === 'invalid') return opencodeCalls(String(input.tool), {}, servers);
  const known = OPENCODE_TOOLS.get(name);
  if (known) return [{ tool: known[0], subject: String(input[known[1]] ?? '') }];
  const subject = JSON.stringify(input);
  const server = servers.filter((key) => name.startsWith(`${key}_`)).sort((a, b) => b.length - a.length)[0];
  return [{ tool: server ? `mcp__${server}__${name.slice(server.length + 1)}` : name, subject }];
}
