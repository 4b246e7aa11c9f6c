import { type Command, forEachChild, parse, type Redirect, type SyntaxNode } from 'unbash';
import { commandForms } from './command-forms.js';

const SHELLS = ['sh', 'bash', 'zsh', 'dash', 'ksh'];
const STREAMS = /^(\/dev\/(null|stdout|stderr|tty)|\d+-?|-)$/;
/** Of scripts within scripts, and of the syntax tree of one. */
const MAX_NESTING = 8;
const MAX_LEVELS = 100;

export interface SimpleCommand {
  words: string[];
  /** Variables are set in front of it. */
  hasAssignments: boolean;
  /** A word depends on a variable or on another command's output. */
  isDynamic: boolean;
}

/** What a command line would do, as far as its text tells. */
export interface ShellLine {
  /** Every command in it, those in substitutions and under `sh -c` too. */
  commands: SimpleCommand[];
  /** Files that redirections read and write. */
  reads: string[];
  writes: string[];
  /** false when some of it could not be parsed. */
  isComplete: boolean;
}

export function parseShellLine(source: string): ShellLine {
  const line: ShellLine = { commands: [], reads: [], writes: [], isComplete: true };
  collect(source, line, 0);
  return line;
}

function collect(source: string, line: ShellLine, depth: number): void {
  if (depth > MAX_NESTING) {
    line.isComplete = false;
    return;
  }
  const visit = (node: SyntaxNode, level: number): void => {
    if (level > MAX_LEVELS) line.isComplete = false;
    if (!line.isComplete) return;
    if (node.type === 'Script' && node.errors?.length) line.isComplete = false;
    if (node.type === 'Command') collectCommand(node, line, depth);
    if (node.type === 'Redirect') collectRedirect(node, line);
    forEachChild(node, (child) => visit(child, level + 1));
  };
  visit(parse(source), 0);
}

function collectCommand(node: Command, line: ShellLine, depth: number): void {
  const parts = node.name ? [node.name, ...node.args] : [];
  const words = parts.map((part) => (part.type === 'Word' ? part.value : part.text));
  const hasAssignments = node.prefix.some((part) => part.type === 'Assignment');
  const isDynamic = parts.some((part) => /[$`]/.test(part.text.replace(/'[^']*'|("[^"]*")/g, '$1')));
  const scripts = commandForms(words).flatMap((form) => scriptOf(form, node) ?? []);
  // A plain `sh -c '…'` does nothing but what its script does.
  const isPlainShell = SHELLS.includes(words[0] ?? '') && /^-l?c$/.test(words[1] ?? '') && words.length === 3;
  if (!isPlainShell || hasAssignments || isDynamic) line.commands.push({ words, hasAssignments, isDynamic });
  for (const script of new Set(scripts)) collect(script, line, depth + 1);
}

function scriptOf([program = '', ...args]: string[], node: Command): string | undefined {
  if (program === 'eval') return args.join(' ');
  if (!SHELLS.includes(program)) return undefined;
  const flag = args.findIndex((arg) => /^-[a-z]*c[a-z]*$/.test(arg));
  if (flag >= 0) return args.slice(flag + 1).find((arg) => !arg.startsWith('-'));
  const input = node.redirects.find((redirect) => redirect.type !== 'Redirect');
  return input?.type === 'HereDoc' ? input.body.text : input?.target?.value;
}

function collectRedirect({ operator, target }: Redirect, line: ShellLine): void {
  if (!target || (STREAMS.test(target.value) && (operator.endsWith('&') || target.value.startsWith('/')))) return;
  (operator.includes('>') ? line.writes : line.reads).push(target.value);
}
