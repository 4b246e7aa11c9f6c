import type { Diagnostic, LockedPack } from '@agentworkforce/workload-router';
import type { PackPersona } from '../pack/install-layout.js';
import type { Pack } from '../pack/read-pack.js';

/**
 * The lockfile stores one revision per pack, so a partial install of another revision changes it for the whole pack.
 * Warns about the persona files that are still at the previous revision.
 */
export function getOutdatedFileWarnings(
  previous: LockedPack | undefined,
  pack: Pack,
  selected: PackPersona[],
): Diagnostic[] {
  if (!previous || (previous.version === pack.version && previous.commit === pack.commit)) return [];
  const outdatedFiles = Object.keys(previous.files ?? {}).filter(
    (path) => !path.includes('/') && !selected.some(({ file }) => file === path),
  );
  if (outdatedFiles.length === 0) return [];
  const previousRevision = previous.commit?.slice(0, 12) ?? previous.version ?? previous.source;
  return [
    {
      severity: 'warning',
      message: `the lockfile now records this revision of ${pack.name}, but these files are still at ${previousRevision}: ${outdatedFiles.join(', ')}`,
      hint: 'Update them with "agentworkforce update".',
    },
  ];
}
