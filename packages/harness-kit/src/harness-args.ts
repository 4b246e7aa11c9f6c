import { WorkforceError } from '@agentworkforce/workload-router';

/** Which of a harness's own arguments clash with a persona. Each pattern is tried on every argument. */
export interface FlagRules {
  /** Would replace the files or settings that carry the persona. */
  replacing: RegExp;
  /** Would move the work out of the sandbox: to a worktree, a daemon or another machine. */
  leaving: RegExp;
  /** Would lift a restriction. */
  loosening: RegExp;
}

export function checkHarnessArgs(
  args: string[],
  rules: FlagRules,
  { restricted, sandboxed }: { restricted: boolean; sandboxed: boolean },
): void {
  for (const arg of args) {
    const name = arg.split('=')[0];
    if (sandboxed && rules.leaving.test(arg)) {
      throw new WorkforceError(
        'harness-argument',
        `the harness argument ${name} would move the work out of the sandbox`,
        {
          hint: 'Leave it out: the sandbox is already a copy. To hold its changes back, pass --review.',
        },
      );
    }
    if (rules.replacing.test(arg)) {
      throw new WorkforceError(
        'harness-argument',
        `the harness argument ${name} would replace the persona's settings`,
        {
          hint: 'Leave it out, and put what you need in a persona that extends this one.',
        },
      );
    }
    if (restricted && rules.loosening.test(arg)) {
      throw new WorkforceError(
        'harness-argument',
        `the harness argument ${name} would undo the persona's restrictions`,
        {
          hint: 'Leave it out, or change the permissions in a persona that extends this one.',
        },
      );
    }
  }
}

/** `flag value`, unless the user passed one of the flag's spellings: a harness may refuse to get it twice. */
export function unlessPassed(args: string[], spellings: [string, ...string[]], value: string): string[] {
  return args.some((arg) => spellings.includes(arg.split('=')[0] ?? '')) ? [] : [spellings[0], value];
}
