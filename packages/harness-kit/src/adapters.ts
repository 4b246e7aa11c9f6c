import type { Harness } from '@agentworkforce/workload-router';
import type { Adapter } from './adapter.js';
import { claude } from './claude/adapter.js';
import { codex } from './codex/adapter.js';
import { opencode } from './opencode/adapter.js';

export const ADAPTERS: Record<Harness, Adapter> = { claude, codex, opencode };

/** undefined for a harness that stores the user's approvals itself, or not at all. */
export function findApprovalReader(harness: Harness): Adapter['createApprovalReader'] {
  return ADAPTERS[harness].createApprovalReader;
}

/** Every harness's configuration in a repository, in gitignore syntax. Each harness reads some of the others'. */
export const HARNESS_CONFIG_PATTERNS: string[] = [
  ...new Set(Object.values(ADAPTERS).flatMap((adapter) => adapter.configPatterns)),
];
