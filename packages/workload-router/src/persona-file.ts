// The one definition of the persona format. The validator and the editor schema are generated from these types.
import type { Economy } from './economy/economy-fields.js';
import type { PresetFields } from './presets/preset-fields.js';
import type { Social } from './social-fields.js';
import type { MemoryFile, SoulFields } from './soul/soul-fields.js';
import type {
  CodexApprovalPolicy,
  CodexSandboxMode,
  Harness,
  PermissionMode,
  PersonaTier,
  ProjectComponent,
  SidecarMdMode,
} from './vocabulary.js';

/** A persona as written in a JSON or YAML file. */
export interface PersonaFile extends TierFile, Omit<SoulFields, 'memory'>, PresetFields, CloudFields {
  /** Where an editor finds this schema. */
  $schema?: string;
  id: PersonaId;
  /** The persona or personas to inherit from, by id or intent; later ones win. The default is the same id in a lower layer. */
  extends?: Text | Text[];
  /** What the persona is for. Routing profiles choose a tier by it. */
  intent?: Text;
  description?: string;
  tags?: Tag[];
  /** The tier to use when neither the command nor a chosen profile names one. */
  defaultTier?: PersonaTier;
  /** Settings for one tier. They beat this file's top-level settings. */
  tiers?: { best?: TierFile; 'best-value'?: TierFile; minimum?: TierFile };
  /** Skills, each an object or just its source. The list replaces an inherited one. */
  skills?: (Text | SkillFile)[];
  /**
   * Values that fill `$NAME` in the prompt and are exported to the harness. A string is the default; null removes
   * an inherited input.
   * @propertyNames { "pattern": "^[A-Z_][A-Z0-9_]*$", "expected": "upper-case letters, digits and _" }
   */
  inputs?: Record<string, string | InputFile | null>;
  /**
   * Variables for the harness. `${VAR}` refers to the launcher's environment; null removes an inherited entry.
   * @propertyNames { "pattern": "^[A-Za-z_][A-Za-z0-9_]*$", "expected": "letters, digits and _" }
   */
  env?: Record<string, string | null>;
  /** The only MCP servers that the harness gets, by name; null removes an inherited server. */
  mcpServers?: Record<string, McpServerSpec | null>;
  permissions?: Permissions;
  hooks?: PersonaHooks;
  projectConfig?: ProjectComponents;
  mount?: Mount;
  memory?: MemoryFile | boolean;
  social?: Social;
  economy?: Economy;
}

/** The settings that may differ by tier. */
export interface TierFile extends Sidecars {
  /** The coding agent to start. Without one, the routing profile picks among those installed. */
  harness?: Harness;
  /** Without one, the routing profile gives the harness's model for the tier. `inherit` is the user's own model. */
  model?: ModelName;
  /** The agent's job. It replaces an inherited prompt. */
  systemPrompt?: string;
  /** Text added after the inherited prompt. */
  systemPromptAppend?: string;
  harnessSettings?: HarnessSettings;
}

export interface Sidecars {
  /** A Markdown file of instructions for Claude Code, relative to the persona file. */
  claudeMd?: MarkdownPath;
  /** Inline instructions for Claude Code. They beat `claudeMd`. */
  claudeMdContent?: string;
  /** `extend` puts the project's own CLAUDE.md first. The default is `overwrite`. */
  claudeMdMode?: SidecarMdMode;
  /** A Markdown file of instructions for Codex and OpenCode, relative to the persona file. */
  agentsMd?: MarkdownPath;
  /** Inline instructions for Codex and OpenCode. They beat `agentsMd`. */
  agentsMdContent?: string;
  /** `extend` puts the project's own AGENTS.md first. The default is `overwrite`. */
  agentsMdMode?: SidecarMdMode;
}

export interface HarnessSettings {
  /** How hard the model thinks. */
  reasoning?: 'low' | 'medium' | 'high' | 'xhigh';
  /**
   * How long a headless run may take.
   * @exclusiveMinimum 0
   * @maximum 2000000
   */
  timeoutSeconds?: number;
  /**
   * Claude Code and OpenCode: the most tokens in one reply.
   * @asType integer
   * @minimum 1
   */
  maxOutputTokens?: number;
  /**
   * OpenCode: how much the model's replies vary.
   * @minimum 0
   * @maximum 2
   */
  temperature?: number;
  /** Codex: what its own sandbox lets commands write. */
  sandboxMode?: CodexSandboxMode;
  /** Codex: when it asks before a command. */
  approvalPolicy?: CodexApprovalPolicy;
  /** Codex: lets commands reach the network under `workspace-write`. */
  workspaceWriteNetworkAccess?: boolean;
  /** Turns the web search tool on or off. */
  webSearch?: boolean;
  /** Codex: no approvals and none of its own sandbox. */
  dangerouslyBypassApprovalsAndSandbox?: boolean;
}

export interface SkillFile {
  /** The default is the last part of the source. */
  id?: Text;
  /** Where the skill comes from: a folder relative to the persona file, or a registry or git reference. */
  source: Text;
  description?: string;
  trust?: 'verified' | 'community' | 'unverified';
}

export interface PersonaInput {
  description?: string;
  /**
   * The variable to read the value from. The default is the input's own name.
   * @pattern ^[A-Za-z_][A-Za-z0-9_]*$
   * @expected the name of a variable
   */
  env?: string;
  default?: string;
  /** With no value, the input is empty instead of an error. */
  optional?: boolean;
}

export interface InputFile extends PersonaInput {
  /** For hosted agents. Not used here. */
  picker?: unknown;
}

export type McpServerSpec = StdioMcpServer | RemoteMcpServer;

export interface StdioMcpServer {
  type: 'stdio';
  command: Text;
  args?: string[];
  env?: Record<string, string>;
}

export interface RemoteMcpServer {
  type: 'http' | 'sse';
  url: Text;
  headers?: Record<string, string>;
}

/** Tool rules, in Claude Code's syntax on every harness: `Edit`, `Bash(npm test *)`, `mcp__server__tool`. */
export interface Permissions {
  /** Tools and commands that run without asking. */
  allow?: ToolRule[];
  /** Tools and commands that need the user's approval in every mode. An ask beats an allow. */
  ask?: ToolRule[];
  /** Tools and commands that never run. A deny beats everything else. */
  deny?: ToolRule[];
  /** Every tool that is not listed is denied. */
  only?: ToolRule[];
  /** Without a mode, a sandboxed launch accepts edits and asks before other commands. */
  mode?: PermissionMode;
}

/** Shell commands that run on events of a session. Exit status 2 blocks, with stderr as the reason. */
export interface PersonaHooks {
  /** Runs when a conversation starts. Its output is added to the model's context. */
  sessionStart?: PersonaHook[];
  /** Runs before a tool call, and can refuse it. */
  beforeTool?: ToolHook[];
  /** Runs after a tool call, and can send feedback to the model. */
  afterTool?: ToolHook[];
  /** Runs when the agent ends a turn, and can make it continue. */
  stop?: PersonaHook[];
}

export interface PersonaHook {
  /** Run by `/bin/sh` in the project's root, with the event as JSON on stdin. */
  command: Text;
  /**
   * The default is 60.
   * @exclusiveMinimum 0
   * @maximum 540
   */
  timeoutSeconds?: number;
}

export interface ToolHook extends PersonaHook {
  /**
   * The calls to run it for, as permission rules. The default is every call.
   * @minItems 1
   */
  tools?: ToolRule[];
}

/** The parts of the repository's own agent configuration to load. Its deny and ask rules always apply. */
export type ProjectComponents = AllComponents | ProjectComponent[];

/** @expected a list of components, or "all" */
type AllComponents = 'all';

/** Which of the project's files the agent sees and changes, in gitignore syntax. */
export interface Mount {
  /** Files that do not exist for the agent. */
  ignoredPatterns?: FilePattern[];
  /** Files that the agent can read and not change. */
  readonlyPatterns?: FilePattern[];
  /** false runs the harness in the project itself, as `--install-in-repo` does. */
  enabled?: boolean;
}

/** Fields for hosted agents. They load, have no effect, and are reported as unused. */
export interface CloudFields {
  cloud?: unknown;
  sandbox?: unknown;
  useSubscription?: unknown;
  integrations?: unknown;
  capabilities?: unknown;
  relay?: unknown;
  onEvent?: unknown;
  triggers?: unknown;
  schedules?: unknown;
  watch?: unknown;
  launchedBy?: unknown;
}

/**
 * The persona's name: letters, digits, `_` and `-`.
 * @pattern ^[A-Za-z0-9_][A-Za-z0-9_-]*$
 * @expected letters, digits, _ and -
 * @maxLength 100
 */
type PersonaId = string;

/** @minLength 1 */
export type Text = string;

/**
 * @minLength 1
 * @maxLength 64
 */
type Tag = string;

/**
 * @pattern ^(?![/~])(?!(.*[/\\])?\.\.[/\\]).*\.[mM][dD]$
 * @expected a relative path that ends in .md and has no ..
 */
type MarkdownPath = string;

/**
 * @pattern ^[^\s-]\S*$
 * @expected a model's name, without spaces
 */
export type ModelName = string;

/**
 * @pattern ^[A-Za-z][\w.*-]*(\([\s\S]+\))?$
 * @expected a rule such as Edit, Bash(npm test *) or mcp__server__tool
 * @maxLength 4096
 */
type ToolRule = string;

/** @maxLength 4096 */
type FilePattern = string;
