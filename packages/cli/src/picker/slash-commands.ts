import { spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline';
import { type Link, loadCatalog, resolveSelector, WorkforceError } from '@agentworkforce/workload-router';
import { print, printable, shortPath } from '../output.js';

export interface Context {
  /** Runs one of the CLI's own command lines. */
  run(args: string[]): Promise<number>;
  /** The highlighted persona. A command may set another. */
  persona?: string;
}

interface SlashCommand {
  summary: string;
  /** It prints nothing, so the picker comes back at once. */
  isQuiet?: boolean;
  action(args: string[], context: Context): unknown;
}

export const SLASH_COMMANDS: Record<string, SlashCommand> = {
  '/persona:list': { summary: 'list every persona', action: (args, { run }) => run(['list', ...args]) },
  '/persona:set': { summary: '<id>: make a persona the active one', isQuiet: true, action: set },
  '/persona:create': {
    summary: '[id]: write a starter, or with no id ask the persona maker',
    action(args, context) {
      context.persona = args[0] ?? context.persona;
      return context.run(['create', ...args]);
    },
  },
  '/persona:edit': { summary: '[id]: open its file in your editor', action: edit },
  '/persona:delete': { summary: '[id]: remove its file, after asking', action: remove },
  '/persona:export': { summary: '[id] [file] [--to format]: write it as YAML, or in that format', action: exportIt },
  '/persona:import': {
    summary: "[path]: import a file, a folder, a zip, or the project's agents",
    action: (args, { run }) => run(['import', ...args]),
  },
};

/** Undefined when the user ends the input, with Ctrl+C or Ctrl+D. */
export async function ask(question: string): Promise<string | undefined> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await new Promise<string | undefined>((resolve) => {
    terminal.once('close', () => resolve(undefined));
    terminal.question(printable(question), resolve);
  });
  terminal.close();
  if (answer === undefined) print('');
  return answer?.trim();
}

async function set([id]: string[], context: Context): Promise<void> {
  const persona = resolveSelector(loadCatalog(), id ?? context.persona ?? '').persona.id;
  if ((await context.run(['switch', persona])) !== 0)
    throw new WorkforceError('not-switched', `"${persona}" is not active`);
  context.persona = persona;
}

async function edit([id]: string[], { run, persona }: Context): Promise<void> {
  const { path } = ownFile(id ?? persona);
  const editor = process.env.VISUAL || process.env.EDITOR || 'vi';
  // The variable is a command line, as it is for git. The path is an argument, so no shell reads it.
  spawnSync('/bin/sh', ['-c', `${editor} "$1"`, 'sh', path], { stdio: 'inherit' });
  await run(['validate', path]);
}

async function remove([id]: string[], { persona }: Context): Promise<void> {
  const { path, ids } = ownFile(id ?? persona);
  if (!/^y(es)?$/i.test((await ask(`Delete ${shortPath(path)}? [y/N] `)) ?? '')) return;
  const { deletePersona } = await import('@agentworkforce/packs/formats/registry');
  deletePersona(loadCatalog(), path);
  print(`Deleted ${ids[0]}`);
}

function exportIt(args: string[], { run, persona = '' }: Context): Promise<number> {
  const firstFlag = args.findIndex((arg) => arg.startsWith('-'));
  const [words, flags] = firstFlag < 0 ? [args, []] : [args.slice(0, firstFlag), args.slice(firstFlag)];
  const [id = persona, file] = words[0]?.includes('.') ? [persona, ...words] : words;
  const format = flags.some((flag) => flag.startsWith('--to')) ? [] : ['--to', file?.endsWith('.zip') ? 'zip' : 'yaml'];
  return run(['export', id, ...format, ...(file ? ['--out', file] : []), ...flags]);
}

/** The highest file with this id, broken or not. */
function ownFile(id = ''): Pick<Link, 'path' | 'ids'> {
  const catalog = loadCatalog();
  const entry =
    catalog.layers.find(({ byId }) => byId.has(id))?.byId.get(id) ?? resolveSelector(catalog, id).chain.at(-1);
  if (entry && entry.source !== 'library') return entry;
  throw new WorkforceError('built-in', `"${id}" is built in, and has no file`, {
    hint: `Build on it with: /persona:create my-${id} --extends ${id}`,
  });
}
