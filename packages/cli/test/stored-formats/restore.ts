import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { machine } from '@agentworkforce/testkit';
import { restoreMachine } from '@agentworkforce/testkit/snapshot';

/** A machine with the home and the project that `scripts/record-stored-formats.ts` recorded for a release. */
export function restoreRelease(version: string) {
  const user = machine();
  rmSync(user.project, { recursive: true });
  restoreMachine(user, readFileSync(join(import.meta.dirname, `${version}.jsonl`), 'utf8'));
  const store = join(user.home, '.agentworkforce/workforce');
  // `facts.json` identifies its mirror by inode number, which a restored directory does not keep.
  const [projectKey] = readdirSync(join(store, 'mirrors'));
  for (const slotName of readdirSync(join(store, 'mirrors', projectKey))) {
    const slot = join(store, 'mirrors', projectKey, slotName);
    const text = readFileSync(join(slot, 'facts.json'), 'utf8');
    const { ino } = statSync(join(slot, 'tree/project'));
    writeFileSync(join(slot, 'facts.json'), text.replace(/"root":\d+/, `"root":${ino}`));
  }
  async function readJson(...args: string[]) {
    const { stdout, stderr, exitCode } = await user.cli([...args, '--json']);
    if (exitCode !== 0) throw new Error(`${args.join(' ')} exited with ${exitCode}: ${stderr}`);
    return JSON.parse(`${stdout}`);
  }
  return { ...user, store, readJson };
}
