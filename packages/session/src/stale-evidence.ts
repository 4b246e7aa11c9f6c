import { remoteSkills } from '@agentworkforce/workload-router';
import { personaVersion } from './persona-version.js';
import type { PreparedLaunch } from './prepare.js';

/** Says so when the tier comes from a rule that was measured on another version of the persona. */
export function warnOfStaleEvidence({ resolution, selection, locations, options }: PreparedLaunch): void {
  const { profile, merged } = resolution;
  const rule = profile.intents[merged.intent];
  const measured = rule?.evidence?.[merged.id];
  if (typeof measured !== 'string' || !selection.rationale.includes(rule?.rationale ?? profile.id)) return;
  if (measured === personaVersion(merged, remoteSkills(resolution, locations))) return;
  const message = `the evidence for @${rule?.tier} is stale: "${merged.id}" has changed since its evals`;
  const hint = 'Renew it with `agentworkforce eval run` and `eval recommend`.';
  options.onEvent?.({ type: 'warning', diagnostic: { severity: 'warning', message, hint } });
}
