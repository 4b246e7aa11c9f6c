const SUBJECT_FIELDS = ['command', 'file_path', 'notebook_path', 'path', 'url', 'query', 'subagent_type', 'skill'];

/** A call of one of Claude Code's tools, in the words of a persona's rules. */
export function claudeCall(name: string, input: Record<string, unknown>): { tool: string; subject: string } {
  if (name.startsWith('mcp__')) return { tool: name, subject: JSON.stringify(input) };
  const subject = String(SUBJECT_FIELDS.map((field) => input[field]).find((value) => typeof value === 'string') ?? '');
  // The staged plugins prefix the names of their skills, commands and subagents.
  const unprefixed = subject.replace(/^(persona|project):/, '');
  if (name === 'Skill') return { tool: name, subject: unprefixed };
  if (name === 'Task' || name === 'Agent') return { tool: 'Agent', subject: unprefixed };
  // Monitor runs a shell command too.
  if (typeof input.command === 'string') return { tool: 'Bash', subject };
  return { tool: name, subject };
}
