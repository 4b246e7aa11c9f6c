import {
  cachedSkill,
  type Locations,
  type RemoteSkill,
  type Resolution,
  refuseUnlocked,
  remoteSkills,
} from '@agentworkforce/workload-router';

/** The persona's remote skills, each with its folder if the cache has its locked content. It writes nothing. */
export function findRemoteSkills(
  resolution: Resolution,
  locations: Locations,
  { frozen }: { frozen?: boolean },
): RemoteSkill[] {
  const skills = remoteSkills(resolution, locations);
  if (frozen) refuseUnlocked(skills);
  return skills.map((skill) => ({ ...skill, path: cachedSkill(locations.home, skill.locked) }));
}
