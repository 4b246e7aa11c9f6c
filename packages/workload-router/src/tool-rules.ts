/** `Tool` or `Tool(subject)`. */
export interface Rule {
  /** As the persona wrote it. */
  text: string;
  tool: string;
  subject?: string;
}

export const READ_TOOLS: string[] = ['Read', 'Grep', 'Glob'];
export const EDIT_TOOLS: string[] = ['Edit', 'Write', 'NotebookEdit'];
export const TOOLS_WITH_SUBJECTS: string[] = ['Bash', ...READ_TOOLS, ...EDIT_TOOLS, 'WebFetch', 'Agent', 'Skill'];
/** The tools that rules name alike on every harness. Any other name matches a harness's own tool of that name. */
export const SHARED_TOOLS: string[] = [...TOOLS_WITH_SUBJECTS, 'WebSearch', 'TodoWrite'];

const OLDER_NAMES = new Map([
  ['Task', 'Agent'],
  ['MultiEdit', 'Edit'],
]);

/** Whether `text` has the form `Tool` or `Tool(subject)`, as the schema of a persona requires. */
export function isRuleSyntax(text: string): boolean {
  return /^[A-Za-z][\w.*-]*(\(.+\))?$/s.test(text);
}

export function parseRule(text: string): Rule {
  const [, name = text, inBrackets] = /^([^(]+)\((.*)\)$/s.exec(text) ?? [];
  const tool = OLDER_NAMES.get(name) ?? (name.startsWith('mcp__') ? name.replace(/[^\w*-]/g, '_') : name);
  const subject = tool === 'Bash' ? inBrackets?.trim().replace(/:\*$/, ' *') : inBrackets?.trim();
  return subject === undefined || subject === '*' ? { text, tool } : { text, tool, subject };
}

/** `Edit` covers every tool that changes files, `Read(path)` every tool that reads them, and `mcp__s` the whole server. */
export function coversTool(rule: Rule, tool: string): boolean {
  if (rule.tool === 'Edit') return EDIT_TOOLS.includes(tool);
  if (rule.tool === 'Read' && rule.subject !== undefined) return READ_TOOLS.includes(tool);
  return matchesWildcards(rule.tool, tool) || (rule.tool.startsWith('mcp__') && tool.startsWith(`${rule.tool}__`));
}

/** `*` stands for any text. Each piece is taken at its first place, so no input makes this slow. */
export function matchesWildcards(pattern: string, text: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let end = first.length;
  for (const piece of rest) {
    const start = text.indexOf(piece, end);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return text.length - last.length >= end && text.endsWith(last);
}

/** A server's name as it appears in `mcp__<server>__<tool>`. */
export function serverInRules(name: string): string {
  return name.replace(/[^\w-]/g, '_');
}
