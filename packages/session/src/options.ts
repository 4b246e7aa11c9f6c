import type { HarnessEvent, HarnessOutcome } from '@agentworkforce/harness-kit';
import type { Mask, Sandbox, SessionDiff, SyncSummary } from '@agentworkforce/sandbox';
import type { PersonaChange } from '@agentworkforce/soul';
import type { Diagnostic, Place, RoutingOptions } from '@agentworkforce/workload-router';
import type { Consent } from './consent/consent.js';
import type { LaunchPlan } from './plan-launch.js';

export interface LaunchOptions extends RoutingOptions, Place {
  /** The opening message. */
  prompt?: string;
  /** Text for this launch alone, which goes before the persona's prompt. */
  briefing?: string;
  /** Values for the persona's inputs. */
  inputs?: Record<string, string>;
  /** Rules that add to the persona's `permissions.deny`. */
  deny?: string[];
  /** Rules that add to the persona's `permissions.allow`. A resumed session does not keep them. */
  allow?: string[];
  /** Arguments passed on to the harness. */
  harnessArgs?: string[];
  /** Beats the persona's `timeoutSeconds`. */
  timeoutSeconds?: number;
  /** Runs the harness in the project itself, with no sandbox. */
  installInRepo?: boolean;
  /** Holds every change until the session is applied. */
  review?: boolean;
  /** Looks at the work while it is only in the sandbox, and says what becomes of it. */
  judge?: (work: HeldWork) => Promise<Ruling>;
  /** Works on a stand-in for the project, with a blank state and memory, and keeps nothing. */
  trial?: TrialPlace;
  /** Patterns for the parts of `.agentworkforce` that the agent may change. It is otherwise read-only. */
  writable?: string[];
  /** false leaves the sandbox's guard off. */
  guard?: boolean;
  /** Makes a field that would have no effect an error. */
  strict?: boolean;
  /** Makes a remote skill that is not in the lock an error. */
  frozen?: boolean;
  /** true consents for this launch only. A function is asked, and its yes is remembered. */
  trust?: boolean | ((consent: Consent) => Promise<boolean>);
  /** false keeps the launch out of the ledger. */
  launchMetadata?: boolean;
  /** Stops the harness; its work still comes home. A signal's name as the reason is forwarded to the harness. */
  signal?: AbortSignal;
  onEvent?: (event: LaunchEvent) => void;
  /** What a headless run says and does while it works. */
  onHarnessEvent?: (event: HarnessEvent) => void;
}

export type Ruling = 'apply' | 'hold' | 'discard';

/** A harness's finished work, none of which has come home. */
export interface HeldWork {
  outcome: HarnessOutcome;
  sandbox: Pick<Sandbox, 'mirror' | 'workRoot' | 'cwd' | 'stageDir' | 'wrap' | 'isPathProtected'>;
  /** The folder that the sandbox mirrors. */
  projectRoot: string;
  /** The credentials that the launch could reach, as names and values, to keep out of what is reported. */
  secrets: [name: string, value: string][];
  diff(): SessionDiff;
}

export interface TrialPlace {
  /** The stand-in: a repository that the caller owns. */
  root: string;
  /** The folder in it that plays the project's root. */
  base: string;
  /** Holds the mirrors and sessions, where `sessions` never looks. */
  sandboxHome: string;
  /** An empty folder for the persona's state. */
  stateHome: string;
  masked: Mask[];
}

export type LaunchEvent =
  | { type: 'progress'; done: number; total: number }
  | { type: 'fetching'; sources: string[] }
  | { type: 'recovered'; settlement: SyncSummary; personaChanges: PersonaChange[] }
  | { type: 'starting'; plan: LaunchPlan }
  /** The persona made this audio or picture. It is told once the harness has ended. */
  | { type: 'media'; path: string }
  /** The harness has ended, and this many such files are still being made. The signal gives them up. */
  | { type: 'awaiting-media'; count: number }
  | { type: 'warning'; diagnostic: Diagnostic };

export interface LaunchResult extends HarnessOutcome {
  sessionId: string;
  durationMs: number;
  /** `costUsd` is the harness's own figure, else an estimate from the price table, else null. This marks an estimate. */
  costEstimated: boolean;
  /** Relative to the checkout's root. null when it cannot be known: no sandbox and no git. */
  changedFiles: string[] | null;
  /** The rules that the user approved with "don't ask again", which later launches of the persona allow. */
  approvals?: string[];
  /** Absent when there was no sandbox. */
  settlement?: SyncSummary;
  /** The agent's writes to its memories, state and reminders. Absent for a persona without a soul. */
  personaChanges?: PersonaChange[];
}
