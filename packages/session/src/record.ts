import {
  chargeAccount,
  computeLaunchCost,
  computeModelCosts,
  type LaunchRecord,
  recordLaunch,
} from '@agentworkforce/ledger';
import { accountPath, keepsAccount } from '@agentworkforce/workload-router';
import type { LaunchResult } from './options.js';
import { personaVersion } from './persona-version.js';
import type { PreparedLaunch } from './prepare.js';

/** A launch's result before it is timed and priced. */
type Ended = Omit<LaunchResult, 'durationMs' | 'costEstimated'> & { inheritedModel?: string };

/** Starts a launch's clock. The function that it returns completes the result, and records what was spent. */
export function launchRecorder(launch: PreparedLaunch): (ended: Ended) => LaunchResult {
  const { options, env, locations, resolution, selection } = launch;
  const { harness, model } = selection.runtime;
  const isRecorded = options.launchMetadata !== false && env.AGENTWORKFORCE_LAUNCH_METADATA !== '0';
  // The version is taken now, since the persona's files may change while it runs.
  const tags = isRecorded && {
    agentworkforce: '1' as const,
    persona: selection.personaId,
    personaTier: selection.tier,
    personaVersion: personaVersion(resolution.merged, launch.remoteSkills),
    personaSource: resolution.source,
  };
  const startedAt = new Date();
  const write = (where: string, action: () => void): void => {
    try {
      action();
    } catch (error) {
      const message = `the launch is not in ${where}: ${(error as Error).message}`;
      options.onEvent?.({ type: 'warning', diagnostic: { severity: 'warning', message } });
    }
  };

  return ({ spending = [], inheritedModel, ...ended }) => {
    const record: Omit<LaunchRecord, 'tags'> = {
      sessionId: ended.sessionId,
      startedAt: startedAt.toISOString(),
      durationMs: Date.now() - startedAt.getTime(),
      project: locations.checkoutRoot,
      harness,
      model: inheritedModel ?? model,
      status: ended.status,
      spent: computeModelCosts(
        spending.map((part) => ({ model, ...part })),
        launch.prices,
      ),
    };
    if (tags) write('the ledger', () => recordLaunch(locations.home, { ...record, tags }));
    if (keepsAccount(resolution.merged.economy)) {
      const account = accountPath(selection.personaId, resolution.chain, locations);
      write("the persona's account", () => chargeAccount(account, record));
    }
    return { ...ended, ...computeLaunchCost(record.spent), durationMs: record.durationMs };
  };
}
