import type { SkillOnDisk } from '@agentworkforce/harness-kit';
import { type RemoteSkill, registerLock } from '@agentworkforce/workload-router';
import { consentFor, forgetConsent, rememberConsent } from './consent/consent.js';
import type { PreparedLaunch } from './prepare.js';

/** The persona's skills that are local or cached, in its order. */
export function skillsOnDisk({ selection, remoteSkills }: PreparedLaunch): SkillOnDisk[] {
  return selection.skills.flatMap(({ id, description, path = remoteSkills.find((skill) => skill.id === id)?.path }) =>
    path ? { id, path, description } : [],
  );
}

/** Fetches the skills that are not cached, and locks those that are not locked. Otherwise it loads no fetching code. */
export async function withSkillsFetched(launch: PreparedLaunch): Promise<PreparedLaunch> {
  const { remoteSkills, locations, env, options } = launch;
  if (remoteSkills[0]) registerLock(locations.home, remoteSkills[0].lockPath);
  const sources = remoteSkills.flatMap(({ source, path }) => (path ? [] : source));
  if (sources.length === 0) return launch;

  options.onEvent?.({ type: 'fetching', sources });
  const { fetchSkills, lockSkills } = await import('./fetching.js');
  const fetched = await fetchSkills(remoteSkills, { locations, env, signal: options.signal });
  const unlocked = fetched.filter((_, index) => !remoteSkills[index]?.locked);
  if (unlocked.length === 0) return { ...launch, remoteSkills: fetched };
  await narrowingConsent(launch, fetched, () => lockSkills(unlocked, locations.home));
  return { ...launch, remoteSkills: fetched };
}

/** A consent to unlocked skills becomes one to the content that was fetched, so it covers no later content. */
async function narrowingConsent(
  { resolution, locations, remoteSkills }: PreparedLaunch,
  fetched: RemoteSkill[],
  lock: () => Promise<void>,
): Promise<void> {
  const [wide, narrow] = [remoteSkills, fetched].map((skills) => consentFor(resolution, locations, skills));
  if (!wide?.given || !narrow || narrow.hash === wide.hash) return lock();
  rememberConsent(locations.home, narrow);
  await lock();
  forgetConsent(locations.home, wide);
}
