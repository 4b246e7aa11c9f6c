import { type PackUpdate, updatePacks } from '@agentworkforce/packs';
import type { PollContext, PollResult } from './poll-sources.js';

const MAX_REPORTED_VERSIONS = 200;

/** Reports each newer version of a pack in the project's or the user's lockfile once. */
export async function pollNewVersions({ persona, locations, seen, cwd, env }: PollContext): Promise<PollResult> {
  const result: PollResult = { texts: [], seen: {} };
  for (const user of locations.projectFolder ? [false, true] : [true]) {
    const { dir, packs, problems } = await updatePacks([], { cwd, env, user, check: true });
    for (const problem of problems) persona.warn({ ...problem, severity: 'warning' });
    const cursorKey = `upgrade-notify ${dir}`;
    const reportedTexts = seen[cursorKey] ?? [];
    const texts = packs
      .filter(({ from, to }) => formatVersion(from) !== formatVersion(to))
      .map(
        ({ pack, from, to }) =>
          `the pack ${pack} can go from ${formatVersion(from)} to ${formatVersion(to)}, with: agentworkforce update ${pack}${user ? ' --user' : ''}`,
      )
      .filter((text) => !reportedTexts.includes(text));
    result.texts.push(...texts);
    if (texts.length > 0) result.seen[cursorKey] = [...reportedTexts, ...texts].slice(-MAX_REPORTED_VERSIONS);
  }
  return result;
}

function formatVersion({ version, commit }: PackUpdate['from']): string {
  return [version, commit?.slice(0, 7)].filter(Boolean).join(' at ');
}
