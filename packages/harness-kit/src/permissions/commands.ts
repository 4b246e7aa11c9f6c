/** Programs that only look, whatever their arguments. */
export const READING_PROGRAMS: string[] =
  'basename cat cd cmp comm cut df diff dirname du echo egrep false grep head id jq ls nl od printf pwd readlink realpath seq sleep stat tac tail test [ tr true uname wc which whoami'.split(
    ' ',
  );
export const READING_GIT_COMMANDS: string[] =
  'status diff log show blame grep ls-files ls-tree rev-parse rev-list merge-base describe shortlog cat-file'.split(
    ' ',
  );

/** Programs that only look, unless an argument matches. */
const WRITING_OPTIONS = new Map([
  ['find', /^-(exec|ok|delete|fprint|fls)/],
  ['rg', /^(--pre|--hostname-bin|--search-zip|-[a-zA-Z]*z)/],
  ['sort', /^(-[a-zA-Z]*o|--o|--co)/],
  ['tree', /^-[a-zA-Z]*[oR]/],
  ['file', /^(-[a-zA-Z]*C|--co)/],
  ['printf', /^-v/],
]);
const EDITING_PROGRAMS = ['mkdir', 'touch', 'rm', 'rmdir', 'mv', 'cp', 'tee'];
/** Programs whose arguments are text, not files. */
const PRINTING_PROGRAMS = ['echo', 'printf'];
const SED_PRINT = /^((\d+|\$)(,(\d+|\$))?p;?\s*)+$/;
const SED_SUBSTITUTION = /^s([/|#])(?:(?!\1)[^\\\n]|\\.)*\1(?:(?!\1)[^\\\n]|\\.)*\1[gi\d]*$/;

/** Whether a command changes nothing and starts nothing else. */
export function onlyReads([program = '', ...args]: string[]): boolean {
  const writing = WRITING_OPTIONS.get(program);
  if (writing) return !args.some((arg) => writing.test(arg));
  if (program === 'git') return gitOnlyReads(args[0] === '--no-pager' ? args.slice(1) : args);
  if (program === 'uniq') return operands(args).length < 2;
  if (program === 'sed') return isPlainSed(args, /^-[nEr]+$/);
  return READING_PROGRAMS.includes(program);
}

/** The files that a command changes, or undefined when it is not one of the plain file commands. */
export function editedPaths([program = '', ...args]: string[]): string[] | undefined {
  if (program === 'sed') return isPlainSed(args, /^-[nEr]*i?$/) ? operands(args).slice(1) : undefined;
  if (!EDITING_PROGRAMS.includes(program)) return undefined;
  if (args.some((arg) => /^(-[a-zA-Z]*t|--t)/.test(arg))) return undefined;
  return program === 'cp' ? operands(args).slice(-1) : operands(args);
}

/** The arguments that may name files. */
export function pathArguments([program = '', ...args]: string[]): string[] {
  return PRINTING_PROGRAMS.includes(program) ? [] : operands(args);
}

/** The files that a patch in Codex's format, which OpenCode shares, adds and changes. */
export function patchedPaths(patch: string): { tool: 'Write' | 'Edit'; path: string }[] {
  const headers = patch.matchAll(/^[^\S\r\n\u2028\u2029]*\*\*\* (Add File|Update File|Delete File|Move to):(.+)$/gm);
  return [...headers].map(([, kind, path = '']) => ({
    tool: kind === 'Add File' ? 'Write' : 'Edit',
    path: path.trim(),
  }));
}

function operands(args: string[]): string[] {
  return args.filter((arg) => arg && !arg.startsWith('-'));
}

function gitOnlyReads([command = '', ...args]: string[]): boolean {
  if (command === 'branch' || command === 'remote') {
    return args.every((arg) => /^(-[arv]+|--(all|list|show-current))$/.test(arg));
  }
  return READING_GIT_COMMANDS.includes(command) && !args.some((arg) => /^(--ou|--ext|--op|-O)/.test(arg));
}

function isPlainSed(args: string[], options: RegExp): boolean {
  const [script = ''] = operands(args);
  const hasPlainOptions = args.every((arg) => !arg.startsWith('-') || options.test(arg));
  return hasPlainOptions && (SED_PRINT.test(script) || SED_SUBSTITUTION.test(script));
}
