export const HARNESS_VALUES = ['claude', 'codex', 'opencode'] as const;
export type Harness = (typeof HARNESS_VALUES)[number];

export const PERSONA_TIERS = ['best', 'best-value', 'minimum'] as const;
export type PersonaTier = (typeof PERSONA_TIERS)[number];

export const PERMISSION_MODES = ['default', 'acceptEdits', 'auto', 'bypassPermissions', 'plan'] as const;
export type PermissionMode = (typeof PERMISSION_MODES)[number];

export const HOOK_EVENTS = ['sessionStart', 'beforeTool', 'afterTool', 'stop'] as const;
export type HookEvent = (typeof HOOK_EVENTS)[number];

/** The parts of a repository's own agent configuration that `projectConfig` can load. */
export const PROJECT_COMPONENTS = [
  'instructions',
  'skills',
  'commands',
  'agents',
  'hooks',
  'mcpServers',
  'permissions',
] as const;
export type ProjectComponent = (typeof PROJECT_COMPONENTS)[number];

/** The value of `model` that leaves the choice to the user's harness configuration. */
export const INHERITED_MODEL = 'inherit';

export const SIDECAR_MD_MODES = ['overwrite', 'extend'] as const;
export type SidecarMdMode = (typeof SIDECAR_MD_MODES)[number];

export const CODEX_SANDBOX_MODES = ['read-only', 'workspace-write', 'danger-full-access'] as const;
export type CodexSandboxMode = (typeof CODEX_SANDBOX_MODES)[number];

export const CODEX_APPROVAL_POLICIES = ['untrusted', 'on-failure', 'on-request', 'never'] as const;
export type CodexApprovalPolicy = (typeof CODEX_APPROVAL_POLICIES)[number];

/** The customary tags. A persona may use any other. */
export const PERSONA_TAGS = [
  'planning',
  'implementation',
  'review',
  'testing',
  'debugging',
  'documentation',
  'release',
  'discovery',
  'analytics',
] as const;

/** What a persona is for, as free text. `PERSONA_INTENTS` lists the intents that the built-in profiles route. */
export type PersonaIntent = string;

/** Environment variables, as in `process.env`. */
export type Env = Readonly<Record<string, string | undefined>>;
