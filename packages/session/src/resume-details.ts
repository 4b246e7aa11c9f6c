import type { Harness, PersonaTier } from '@agentworkforce/workload-router';
import { isCredentialInput } from '@agentworkforce/workload-router';
import type { PreparedLaunch } from './prepare.js';

/** What a session keeps so that it can be resumed. */
export interface ResumeDetails {
  persona: string;
  /** The agent's file, when the launch named one. */
  file?: string;
  preset?: string;
  tier: PersonaTier;
  harness: Harness;
  model: string;
  /** `model` was only the profile's default. */
  isDefaultModel?: boolean;
  /** The caller's inputs, less the credentials. */
  inputs: Record<string, string>;
  review: boolean;
  guard: boolean;
  writable?: string[];
  /** The caller's own deny rules. */
  deny?: string[];
  launchMetadata?: boolean;
  conversationId?: string;
}

export function resumeDetails({ selection, options, resume, file, isDefaultModel }: PreparedLaunch): ResumeDetails {
  const given = Object.entries(options.inputs ?? {});
  return {
    persona: selection.personaId,
    file: file?.selector,
    preset: selection.preset,
    tier: selection.tier,
    harness: selection.runtime.harness,
    model: selection.runtime.model,
    isDefaultModel,
    inputs: Object.fromEntries(given.filter(([name, value]) => !isCredentialInput(selection, name, value))),
    review: options.review ?? false,
    guard: options.guard ?? true,
    writable: options.writable,
    deny: options.deny,
    launchMetadata: options.launchMetadata,
    conversationId: resume?.conversationId,
  };
}
