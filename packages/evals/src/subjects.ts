import { installedHarnesses } from '@agentworkforce/harness-kit';
import { personaVersion } from '@agentworkforce/session';
import {
  type Catalog,
  type DriftRules,
  type Place,
  type RoutingOptions,
  remoteSkills,
  resolveSelector,
  WorkforceError,
} from '@agentworkforce/workload-router';
import type { EvalSubject } from './results/records.js';

export interface ResolvedSubject {
  subject: EvalSubject;
  driftRules: DriftRules | undefined;
}

/** Resolves `selector` to the current persona version, tier, harness and model. */
export function resolveSubject(
  catalog: Required<Catalog>,
  selector: string,
  options: RoutingOptions & Place,
): ResolvedSubject {
  const installed = options.installed ?? installedHarnesses(options.env ?? process.env);
  const resolution = resolveSelector(catalog, selector, { ...options, installed });
  const { merged, selection } = resolution;
  return {
    subject: {
      persona: merged.id,
      personaVersion: personaVersion(merged, remoteSkills(resolution, catalog.locations)),
      intent: merged.intent,
      tier: selection.tier,
      harness: selection.runtime.harness,
      model: selection.runtime.model,
    },
    driftRules: merged.drift?.rules,
  };
}

/** Returns `undefined` if the persona is missing or invalid. */
export function tryResolveSubject(...args: Parameters<typeof resolveSubject>): EvalSubject | undefined {
  try {
    return resolveSubject(...args).subject;
  } catch (error) {
    if (error instanceof WorkforceError) return undefined;
    throw error;
  }
}
