import { spawnSync } from 'node:child_process';
import { lstatSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { listProjectRuleFiles } from '@agentworkforce/sandbox';
import { WorkforceError } from '@agentworkforce/workload-router';
import { beginAdditions, removeAdditions } from './in-repo-additions.js';
import { stageInRepo } from './in-repo-skills.js';
import type { PreparedLaunch } from './prepare.js';
import type { Workplace, WorkplaceLayout } from './workplace.js';

/** A launch in the project itself. It refuses whatever only a sandbox can keep. */
export function locateInRepo({ locations, selection, options }: PreparedLaunch): WorkplaceLayout {
  const { checkoutRoot: projectRoot, cwd, home } = locations;
  const needSandbox = [
    ...(['ignoredPatterns', 'readonlyPatterns'] as const)
      .filter((key) => selection.mount?.[key]?.length)
      .map((key) => `mount.${key}`),
    ...listProjectRuleFiles({ projectRoot, cwd, name: selection.personaId }),
    ...(options.review ? ['--review'] : []),
  ];
  if (needSandbox.length > 0) {
    const cause = options.installInRepo ? '--install-in-repo' : 'mount.enabled: false';
    throw new WorkforceError(
      'needs-sandbox',
      `${cause} runs with no sandbox, so it cannot keep ${needSandbox.join(', ')}`,
      {
        hint: `Launch without ${cause}.`,
      },
    );
  }
  const sessionId = newSessionId(selection.personaId);
  return {
    sessionId,
    sandbox: null,
    place: { projectRoot, workRoot: projectRoot, cwd, stageDir: join(home, 'staging', sessionId), sandboxed: false },
  };
}

export function newSessionId(personaId: string): string {
  return `${personaId}-${Date.now().toString(36)}-${Math.random().toString(16).slice(2, 10)}`;
}

export function openInRepo(launch: PreparedLaunch): Workplace {
  const layout = locateInRepo(launch);
  const { sessionId, place } = layout;
  const before = stampFiles(launch);
  beginAdditions(launch, sessionId);
  try {
    mkdirSync(place.stageDir, { recursive: true, mode: 0o700 });
    stageInRepo(launch, sessionId);
  } catch (error) {
    removeAdditions(launch, sessionId);
    throw error;
  }
  return {
    ...layout,
    async close() {
      removeAdditions(launch, sessionId);
      const after = stampFiles(launch);
      if (!before || !after) return { changedFiles: null };
      const paths = new Set([...before.keys(), ...after.keys()]);
      return { changedFiles: [...paths].filter((path) => before.get(path) !== after.get(path)).sort() };
    },
  };
}

/** A stamp for each file that git does not ignore. Undefined outside a repository. */
function stampFiles({ locations: { checkoutRoot }, env }: PreparedLaunch): Map<string, string | undefined> | undefined {
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const { status, stdout } = spawnSync('git', args, { cwd: checkoutRoot, env, encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (status !== 0) return undefined;
  return new Map(
    stdout
      .split('\0')
      .filter(Boolean)
      .map((path) => [path, stamp(join(checkoutRoot, path))]),
  );
}

function stamp(path: string): string | undefined {
  try {
    const { size, ctimeMs, ino } = lstatSync(path);
    return `${size} ${ctimeMs} ${ino}`;
  } catch {
    return undefined;
  }
}
