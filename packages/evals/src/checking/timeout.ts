import type { HarnessOutcome } from '@agentworkforce/harness-kit';

/**
 * Returns true for a timeout after the agent became active. That counts as a failure, since excluding it would inflate
 * the pass rate of a tier that loops on hard cases. A timeout with no activity is a provider error.
 */
export function isAgentTimeout({ status, usage, output }: HarnessOutcome, hasActivity: boolean): boolean {
  return status === 'timeout' && (hasActivity || output !== '' || (usage?.outputTokens ?? 0) > 0);
}
