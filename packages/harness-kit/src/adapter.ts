import type { Env, HarnessSettings, McpServerSpec, ProjectComponent } from '@agentworkforce/workload-router';
import type { FlagRules } from './harness-args.js';
import type { Denial, HarnessEvent, Spending } from './outcome.js';
import type { Policy } from './permissions/policy.js';
import type {
  ApprovalEndpoint,
  ApprovalReader,
  Gap,
  HarnessPlan,
  LaunchPlace,
  ProjectAdditions,
  StagedFile,
} from './plan.js';
import type { InstructionLayout } from './project/instruction-files.js';
import type { Restrictions } from './settings/restrictions.js';
import type { SettingsContext, SettingsFile, UserModel } from './settings/settings-file.js';
import type { StagedSkill } from './skills.js';
import type { LogSearch } from './spending.js';

/** All that the launcher knows about one harness. */
export interface Adapter {
  title: string;
  /** The npm package that installs it. */
  npmPackage: string;
  /** Its configuration in a repository, in gitignore syntax. */
  configPatterns: string[];
  /** The directories among `configPatterns`, which may also hold support files. */
  configDirectories: string[];
  /** The files in those directories that a harness would obey, or that may hold secrets. They are never support files. */
  activePatterns: string[];
  instructionLayout: Partial<InstructionLayout>;
  /** The instruction files that it also reads in the directories above a project. */
  ancestorInstructions?: string[];
  /** Where a project keeps each component, apart from settings files. */
  componentPaths: Partial<Record<ProjectComponent, string[]>>;
  /** The settings files in one directory of a project. */
  readProjectSettings(directory: string, context: SettingsContext): SettingsFile[];
  /** The user's and the administrator's settings files. */
  readUserSettings(context: SettingsContext): SettingsFile[];
  readUserModel(env: Env): UserModel;
  /** The sidecar that is meant for it. */
  sidecar: 'claudeMd' | 'agentsMd';
  /** The `harnessSettings` that it honours, besides those that every harness does. */
  settings: (keyof HarnessSettings)[];
  flags: FlagRules;
  plan(launch: Launch): AdapterPlan;
  /** A command that shows whether the harness would run the launcher's hooks. undefined when nothing could stop it. */
  planHookProbe?(env: Env): HookProbe | undefined;
  /** The arguments that continue a headless run, for a harness that cannot run `stop` hooks before it exits. */
  planContinuation?(args: string[], conversationId: string): string[];
  /** For a harness that would store "don't ask again" in the project, where a sandbox discards it. */
  createApprovalReader?(directories: string[]): ApprovalReader;
  /** Takes one JSON line of a headless run into the transcript. */
  readEvent(event: unknown, transcript: Transcript, plan: HarnessPlan): void;
  /** What a launch used, by the logs that the harness keeps for itself. */
  readLogs?(search: LogSearch): Spending[];
  /** Last changes to the environment, which depend on values that a plan may not hold. */
  finishEnv?(env: Record<string, string | undefined>, inherited: Env): void;
}

export interface HookProbe {
  args: string[];
  stdin?: string;
  /** A passing result is cached until the harness or one of these files changes. */
  configPaths: string[];
  /** Whether the hooks would run, or undefined while that is not known yet. */
  readResult(progress: { stdout: string; hasExited: boolean; cwd: string }): boolean | undefined;
}

/** A persona's launch in terms that every harness shares. */
export interface Launch {
  personaId: string;
  /** undefined leaves the choice to the user's configuration, which selects `userModel` if that is known. */
  model: string | undefined;
  userModel: string | undefined;
  settings: HarnessSettings;
  headless: boolean;
  /** The opening message of an interactive launch, short enough to be an argument. */
  opening: string | undefined;
  harnessArgs: string[];
  resume: string | undefined;
  place: LaunchPlace;
  /** The environment that the harness will see, for finding the user's configuration. */
  userEnv: Env;
  /** The prompt and the sidecar, as a template. */
  instructions: string;
  /** The project's instructions, as plain text. */
  projectInstructions: string;
  project: ProjectAdditions | undefined;
  restrictions: Restrictions;
  approvalEndpoint: ApprovalEndpoint | undefined;
  /** The persona's variables and inputs, as templates. */
  env: Record<string, string>;
  /** Every string in a server is a template. */
  mcpServers: Record<string, McpServerSpec>;
  skills: StagedSkill[];
  /** Where to report the conversation's prompts, replies and compactions. */
  hookUrl: string | undefined;
  policy: Policy;
  /** The persona's own mode, when it names one. */
  modeIsSet: boolean;
  /** The repository's harness configuration may be on disk where the harness works. */
  configVisible: boolean;
}

export interface AdapterPlan {
  model: string | undefined;
  args: string[];
  env: Record<string, string>;
  files: StagedFile[];
  gaps: Gap[];
  needsHooks: boolean;
}

/** What a headless run has said so far. */
export interface Transcript {
  output: string;
  /** The harness reported the end of its turn. */
  finished: boolean;
  error?: string;
  /** The harness said that it does not know the model. */
  unknownModel?: boolean;
  /** In milliseconds since 1970. */
  startedAt: number;
  /** By an id, since a hook and the harness may both report a request. */
  spending: Map<string, Spending>;
  conversationId: string | null;
  /** Refusals by the id of the call, since a hook and the harness may both report one. */
  denials: Map<string, Denial>;
  /** Calls that have no result yet, by their id. */
  pending: Map<string, Denial>;
  warnings: string[];
  emit(event: HarnessEvent): void;
}
