import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, git, type Machine, machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { createFlatPersona } from './existing-product.js';
import { runNode, type TimedJob } from './timing.js';

export const LAUNCH_ARGS: string[] = ['agent', 'bench'];
export const EDITED_FILE = 'src/part-0/area-0/file-0.ts';

/** A machine whose harness makes one edit in the project and exits. */
export function createLaunchMachine(project: string): Machine {
  git(project, 'checkout', '--quiet', '--force', 'main');
  git(project, 'status', '--short');
  const testMachine = { ...machine({ home: { [`${PERSONAS}/bench.json`]: createFlatPersona('bench') } }), project };
  testMachine.fakeHarness();
  setHarness(testMachine, `echo edit >> ${EDITED_FILE}`);
  return testMachine;
}

export function setHarness({ bin }: Machine, script: string): void {
  writeFiles(bin, { claude: `#!/bin/sh\n[ "$1" != --version ] || { echo 1.0.0; exit; }\n${script}\n` });
}

export function createRepeatLaunchJob(testMachine: Machine, flags: string[] = [], cli: string = CLI): TimedJob {
  return {
    run() {
      const before = readText(testMachine.project, EDITED_FILE);
      runNode([...flags, cli, ...LAUNCH_ARGS], testMachine);
      if (readText(testMachine.project, EDITED_FILE) !== `${before}edit\n`)
        throw new Error("the harness's edit was not synced to the project");
    },
  };
}

export function createFirstLaunchJob(testMachine: Machine, flags: string[] = [], cli: string = CLI): TimedJob {
  return {
    ...createRepeatLaunchJob(testMachine, flags, cli),
    before() {
      // Rename instead of deleting: ext4 is slow to allocate recently freed inodes.
      const mirrors = join(testMachine.home, '.agentworkforce/workforce/mirrors');
      mkdirSync(mirrors, { recursive: true });
      renameSync(mirrors, join(testMachine.root, `old-${performance.now()}`));
      flushDisk();
    },
  };
}

/** Flushes dirty pages, so that the previous launch's writeback does not affect the next timing. */
export function flushDisk(): void {
  execFileSync('sync');
}
