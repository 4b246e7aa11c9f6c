import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { PersonaSelection } from '@agentworkforce/workload-router';
import { newSessionId } from './in-repo.js';
import type { PreparedLaunch } from './prepare.js';
import type { Workplace, WorkplaceLayout } from './workplace.js';

const DEFAULT_TIMEOUT_SECONDS = 300;

/** The persona with its words and no tool at all. */
export function withoutTools(selection: PersonaSelection): PersonaSelection {
  const { reasoning, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = selection.runtime.harnessSettings;
  return {
    ...selection,
    runtime: { ...selection.runtime, harnessSettings: { reasoning, timeoutSeconds } },
    skills: [],
    mcpServers: {},
    mount: {},
    hooks: {},
    projectConfig: [],
    permissions: { only: [], mode: 'default' },
  };
}

/** A run without tools needs no copy of the project. One empty folder serves them all. */
export function locateEmptyFolder({ locations: { home }, selection }: PreparedLaunch): WorkplaceLayout {
  const sessionId = newSessionId(selection.personaId);
  const [cwd, stageDir] = [join(home, 'empty'), join(home, 'staging', sessionId)];
  return { sessionId, sandbox: null, place: { projectRoot: cwd, workRoot: cwd, cwd, stageDir, sandboxed: true } };
}

export function openEmptyFolder(launch: PreparedLaunch): Workplace {
  const layout = locateEmptyFolder(launch);
  mkdirSync(layout.place.cwd, { recursive: true, mode: 0o700 });
  return {
    ...layout,
    async close() {
      rmSync(layout.place.stageDir, { recursive: true, force: true });
      return { changedFiles: [] };
    },
  };
}
