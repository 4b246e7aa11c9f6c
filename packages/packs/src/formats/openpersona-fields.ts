// Where a persona's fields stand in OpenPersona's `persona.json`, for its reader and its writer.
import type { FacultyName, PersonaFile } from '@agentworkforce/workload-router';

/** In the flat form these stand at the root. */
export const SOUL_GROUPS: Record<'identity' | 'aesthetic' | 'character', string[]> = {
  identity: ['personaName', 'slug', 'bio', 'role', 'sourceIdentity', 'constitutionAddendum'],
  aesthetic: ['creature', 'emoji', 'age', 'vibe', 'referenceImage'],
  character: ['personality', 'speakingStyle', 'boundaries', 'background', 'behaviorGuide', 'capabilities'],
};

/** The faculties that OpenPersona lists among the skills. */
export const BUILT_IN_SKILLS: readonly FacultyName[] = ['selfie', 'music', 'reminder'];

/** The `agentworkforce` key of a `persona.json` that we wrote. */
export interface OwnPart {
  version: 1;
  /** The values that stand in for required ones that the persona does not have. */
  filledIn: Record<string, string>;
  /** The fields that OpenPersona has no place for. */
  persona: PersonaFile;
}
