import type { Harness } from '@agentworkforce/workload-router';
import { claudeDialect } from './claude/hook-dialect.js';
import { codexDialect } from './codex/hook-dialect.js';
import type { HookDialect } from './hook-protocol.js';

/** The harnesses that run the tool hook as a command. It is separate from `ADAPTERS` to keep that program small. */
export const HOOK_DIALECTS: Partial<Record<Harness, HookDialect>> = { claude: claudeDialect, codex: codexDialect };
