import type { PreparedLaunch } from './prepare.js';

/** A trial neither learns from the persona's state and memories nor adds to them, wherever they are kept. */
export async function withBlankState(launch: PreparedLaunch): Promise<PreparedLaunch> {
  const { soul, options, locations, resolution } = launch;
  if (!soul || !options.trial) return launch;
  const faculties = resolution.merged.faculties?.map((faculty) =>
    faculty.name === 'memory' ? { name: faculty.name, provider: 'local' as const } : faculty,
  );
  const { withSoul } = await import('./soul/attach.js');
  const blank = await withSoul({
    ...launch,
    env: options.env ?? process.env,
    locations: { ...locations, home: options.trial.stateHome },
    resolution: { ...resolution, merged: { ...resolution.merged, faculties } },
  });
  return { ...blank, locations, resolution };
}
