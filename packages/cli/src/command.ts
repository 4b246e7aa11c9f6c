import type { Command } from 'commander';

/** Ends a command with this exit code. Without a call, the code is 0. */
export type Exit = (code: number) => void;

/** Loads the named command and defines it on the given one. */
export type DefineByName = (name: string, command: Command) => Promise<void>;

export interface CommandEntry {
  summary: string;
  /** Only the command that runs is loaded. `define` adds its arguments, options and action. */
  load(): Promise<{ define(command: Command, exit: Exit, defineByName: DefineByName): void }>;
}
