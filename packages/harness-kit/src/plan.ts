import type { Env, Harness, HookEvent, PersonaSelection, ProjectComponent } from '@agentworkforce/workload-router';

/** Everything that a plan is made from. */
export interface PlanRequest {
  selection: PersonaSelection;
  /** The launcher's environment: the source of inputs and `${VAR}` references, and what the harness inherits. */
  env: Env;
  headless: boolean;
  /** The opening message, or the task of a headless run. */
  prompt?: string;
  /** Arguments passed on to the harness. */
  harnessArgs?: string[];
  /** The harness's own id of a conversation to go on with. */
  resume?: string;
  /** The persona's skills on disk, each a folder or one Markdown file. */
  skills?: SkillOnDisk[];
  /** Text that goes before the persona's prompt as it stands, with no input filled in: its compiled soul. */
  preamble?: string;
  endpoint?: Endpoint;
  approvalEndpoint?: ApprovalEndpoint;
  /** What `projectConfig` loads, besides the skills, servers, hooks and rules that are merged into `selection`. */
  project?: ProjectAdditions;
  /** What the sandbox hides besides harness configuration, in gitignore syntax. */
  hiddenPatterns?: string[];
  /** Nobody chose `selection`'s model, so the user's own provider and model take precedence. */
  isDefaultModel?: boolean;
  place: LaunchPlace;
}

/** Where the harness reports permission prompts. Only the harness gets the token. */
export interface ApprovalEndpoint {
  url: string;
  token: string;
}

export interface ApprovalReader {
  /** Takes each request to the endpoint, and returns the rules that the user has just approved permanently. */
  readApprovals(hookInput: unknown): string[];
  /** Removes the harness's own record of `rules` from a mirror, where it would be reported as a stray write. */
  removeStoredRules(rules: string[]): void;
}

export interface ProjectAdditions {
  components: ProjectComponent[];
  /** The instructions that settings files name or contain. Paths are relative to the project's root. */
  instructionFiles: string[];
  instructionTexts: string[];
  commands: ProjectPrompt[];
  agents: ProjectPrompt[];
  /** The `hooks` tables that are in the running harness's own format. */
  nativeHooks: Record<string, unknown>[];
  /** The running harness's own plugins: package names, and `./` paths from the project's root. */
  plugins: string[];
}

/** A slash command or a subagent. `fields` are in the running harness's own format. */
export interface ProjectPrompt {
  name: string;
  fields: Record<string, unknown>;
  body: string;
}

/** A restriction that a launch takes from a harness's settings file. */
export interface InheritedRule {
  field: 'deny' | 'ask' | 'mode';
  value: string;
  /** The file, relative to the project's root or to `~`. */
  source: string;
}

/** A part of the project's agent configuration that a launch does not load. */
export interface OmittedComponent {
  component: ProjectComponent;
  paths: string[];
}

/** The URLs at which the launcher listens on loopback. Their token is in `env`, under the name `ENDPOINT_TOKEN`. */
export interface Endpoint {
  /** Serves the persona's own MCP tools. */
  mcp?: string;
  /** Takes the conversation's prompts, replies and compactions. */
  hooks?: string;
}

export interface SkillOnDisk {
  id: string;
  path: string;
  description?: string;
}

/** Where a launch happens. All paths are absolute. */
export interface LaunchPlace {
  /** The real project. */
  projectRoot: string;
  /** The project's root as the harness sees it. It differs from `projectRoot` only in a sandbox with no guard. */
  workRoot: string;
  /** The harness's working folder: `workRoot` or a folder inside it. */
  cwd: string;
  /** A private folder for this launch's generated files, outside the project. */
  stageDir: string;
  /** false when the harness works in the project itself. */
  sandboxed: boolean;
}

/** A launch as plain data. It holds no secret, so it can be printed. */
export interface HarnessPlan {
  harness: Harness;
  /** The model's name as the harness gets it. */
  model: string;
  /** Present when the user's configuration chooses the model: the file or variable that does. */
  modelSource?: string;
  headless: boolean;
  command: string;
  args: string[];
  cwd: string;
  /** Variables added to the launcher's environment. Values from that environment appear as references. */
  env: Record<string, string>;
  /** The names in the plan's references. Their values are read when it runs. */
  references: string[];
  /** The task of a headless run. */
  stdin?: string;
  /** How long a headless run may take. */
  timeoutSeconds?: number;
  /** The run goes on with an earlier conversation. */
  resumed: boolean;
  /** Tool rules depend on the launcher's hooks, so the run must not go on without them. */
  needsHooks: boolean;
  /** The persona's events that have a hook. */
  hookEvents: HookEvent[];
  inheritedRules: InheritedRule[];
  omittedConfig: OmittedComponent[];
  place: LaunchPlace;
  /** What is written before the harness starts. */
  files: StagedFile[];
  /** Fields that have no effect on this harness, or less than they say. */
  gaps: Gap[];
}

export type StagedFile =
  | {
      path: string;
      contents: string;
      /** The contents hold references, to be filled as plain text or inside JSON or TOML strings. */
      fill?: 'text' | 'strings';
      /** Concurrent launches use the same file, so it is not removed. */
      isShared?: boolean;
    }
  | { path: string; copyOf: string }
  | { path: string; linkTo: string }
  | { path: string; program: ProgramName };

/** Code of ours that a harness runs. */
export type ProgramName = 'tool-hook' | 'relay-hook' | 'sse-bridge' | 'opencode-plugin';

export interface Gap {
  /** The persona field, such as `harnessSettings.sandboxMode`. */
  field: string;
  message: string;
}

/** A process to start. */
export interface Command {
  command: string;
  args: string[];
  cwd: string;
}
