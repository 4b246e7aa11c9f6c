import { randomBytes } from 'node:crypto';
import { join, relative } from 'node:path';
import type { ApprovalEndpoint, ApprovalReader } from '@agentworkforce/harness-kit';
import { maskCommand } from '../consent/masked.js';
import type { PreparedLaunch } from '../prepare.js';
import { listen } from '../soul/endpoint.js';
import type { WorkplaceLayout } from '../workplace.js';
import { rememberApproval } from './store.js';

export interface ApprovalListener {
  endpoint: ApprovalEndpoint;
  /** Resolves to the rules that were remembered. */
  close(): Promise<string[]>;
}

/** Stores each "don't ask again" as it is given, so that it outlives a crash. */
export async function listenForApprovals(
  { locations, selection }: PreparedLaunch,
  { place, sandbox }: WorkplaceLayout,
  createReader: (directories: string[]) => ApprovalReader,
): Promise<ApprovalListener> {
  const root = sandbox?.mirror ?? place.workRoot;
  const reader = createReader([root, join(root, relative(place.workRoot, place.cwd))]);
  const rules: string[] = [];
  const token = randomBytes(24).toString('hex');
  const answer = async (hookInput: unknown): Promise<object> => {
    for (const rule of reader.readApprovals(hookInput)) {
      rememberApproval(locations, selection.personaId, rule);
      rules.push(rule);
    }
    return {};
  };
  const server = await listen(token, { '/approvals': async () => ({ answer }) });
  return {
    endpoint: { url: `${server.url}/approvals`, token },
    async close() {
      await server.close();
      if (sandbox) reader.removeStoredRules(rules);
      return rules.map(maskCommand);
    },
  };
}
