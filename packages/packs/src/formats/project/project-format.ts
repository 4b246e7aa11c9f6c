import type { Harness, ProjectComponent } from '@agentworkforce/workload-router';
import type { Draft } from '../draft.js';
import type { Fields } from '../read/fields.js';
import type { Agent } from '../write/agent.js';

type Table = Record<string, unknown>;

/** A part of a project's agent configuration, in its own harness's format. */
export type Definition = { path: string } & (
  | { kind: 'instructionFile' }
  | { kind: 'instructionText'; text: string }
  | { kind: 'command' | 'agent'; name: string; fields: Table; body: string }
  | { kind: 'hooks'; table: Table }
  | { kind: 'plugin'; specifier: string }
  | { kind: 'server'; name: string; fields: Fields; isLimited?: boolean }
);

/** Reads one harness's configuration in a project, and says what that harness can take from the others'. */
export interface ProjectFormat {
  harness: Harness;
  /** One reader for each component, given a directory of the project. */
  readers: Partial<Record<ProjectComponent, (directory: string) => Definition[]>>;
  readServer(draft: Draft, name: string, fields: Fields): void;
  /** A subagent of another format in this one's fields. undefined when its restrictions cannot be expressed. */
  convertAgent(agent: Agent): Table | undefined;
  hasCommands: boolean;
  /** Whether a launch passes this format's `hooks` tables on unchanged. */
  takesOwnHooks: boolean;
}
