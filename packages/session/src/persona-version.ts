import { existsSync } from 'node:fs';
import {
  contentHash,
  type MergedPersona,
  mapSoulFiles,
  type RemoteSkill,
  SIDECAR_KINDS,
} from '@agentworkforce/workload-router';
import { digest } from './digest.js';

/** Covers every tier, with sidecars, skills and the soul's files counted by their content, so it is the same on every checkout. */
export function personaVersion(persona: MergedPersona, remote: RemoteSkill[] = []): string {
  const tiers = Object.entries(persona.tiers).map(([tier, settings]) => {
    const files = SIDECAR_KINDS.map((kind) => [kind, settings[kind] && contentHash(settings[kind])]);
    return [tier, { ...settings, ...Object.fromEntries(files) }];
  });
  const skills = persona.skills.map((skill) => ({
    ...skill,
    path: skill.path ? contentHash(skill.path) : remote.find(({ id }) => id === skill.id)?.locked?.hash,
  }));
  return digest({
    ...mapSoulFiles(persona, (path) => (existsSync(path) ? contentHash(path) : '')),
    skills,
    tiers: Object.fromEntries(tiers),
  });
}
