import { lstatSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, dirname, join, relative } from 'node:path';
import { type LaunchOptions, launch, planLaunch } from '@agentworkforce/session';
import { copyTree } from '@agentworkforce/system';
import { type Catalog, realPath, shellLine, validateFiles, WorkforceError } from '@agentworkforce/workload-router';
import { attend } from '../launching/attend.js';
import { type LaunchFlags, launchOptions } from '../launching/flags.js';
import { printPlan } from '../launching/print-plan.js';
import { shortPath, warn } from '../output.js';
import { chooseOutputDirectory, moveDrafts } from './drafts.js';
import type { SaveTarget } from './target.js';

const MAKER_SELECTOR = 'persona-maker@best';

export async function planMaker(
  catalog: Required<Catalog>,
  target: SaveTarget,
  flags: LaunchFlags,
  args: string[],
): Promise<number> {
  printPlan(await planLaunch(MAKER_SELECTOR, prepareMakerLaunch(catalog, target, flags, args).options), flags);
  return 0;
}

/** Launches the persona maker, and returns the persona files that it created or modified. */
export async function runMaker(
  catalog: Required<Catalog>,
  target: SaveTarget,
  flags: LaunchFlags,
  args: string[],
): Promise<{ files: string[]; exitCode: number }> {
  const { options, outputDirectory, usesDrafts } = prepareMakerLaunch(catalog, target, flags, args);
  // Validate the launch before creating directories.
  await planLaunch(MAKER_SELECTOR, options);
  for (const dir of [target.dir, outputDirectory]) mkdirSync(dir, { recursive: true });
  const before = getPersonaMtimes(catalog, target.dir);
  const bin = mkdtempSync(join(tmpdir(), 'agentworkforce-bin-'));
  let exitCode: number;
  let unmovedDrafts: string[];
  try {
    const inputs = { ...options.inputs, WORKFORCE_COMMAND: shellLine([installCliShim(bin)]) };
    const env = { ...process.env, PATH: [bin, process.env.PATH].filter(Boolean).join(delimiter) };
    ({ exitCode } = await attend((uiOptions) => launch(MAKER_SELECTOR, { ...options, ...uiOptions, inputs, env }), {
      trust: flags.trust,
      interactive: true,
    }));
  } finally {
    rmSync(bin, { recursive: true, force: true });
    unmovedDrafts = usesDrafts ? moveDrafts(outputDirectory, target.dir) : [];
  }
  for (const draft of unmovedDrafts) {
    warn(`${shortPath(draft)} was not moved: it is a symlink, or ${shortPath(target.dir)} has a file of that name`);
  }
  const changed = [...getPersonaMtimes(catalog, target.dir)].filter(([path, mtimeMs]) => before.get(path) !== mtimeMs);
  return { files: changed.map(([path]) => path), exitCode: exitCode || (unmovedDrafts.length > 0 ? 1 : 0) };
}

function prepareMakerLaunch(
  { locations }: Required<Catalog>,
  target: SaveTarget,
  flags: LaunchFlags,
  harnessArgs: string[],
): { options: LaunchOptions; outputDirectory: string; usesDrafts: boolean } {
  const outputDirectory = chooseOutputDirectory(target.dir, locations);
  const usesDrafts = outputDirectory !== realPath(target.dir);
  if (usesDrafts && flags.review) {
    throw new WorkforceError(
      'usage',
      `--review applies only to changes in the project, and ${target.dir} is outside it`,
    );
  }
  const options = launchOptions(flags);
  const inputs = {
    ...options.inputs,
    // Relative, because without a mount namespace the sandbox is not at the project's path.
    TARGET_DIR: relative(locations.cwd, outputDirectory) || '.',
    CREATE_MODE: target.source === 'library' ? 'built-in' : 'local',
  };
  const pattern = `/${relative(locations.projectRoot, outputDirectory).replace(/[\\*?[\]]/g, '\\$&')}/`;
  const writable = outputDirectory.includes('/.agentworkforce') ? [pattern] : [];
  const prompt = options.inputs?.TASK_DESCRIPTION ? 'Make the persona that I asked for.' : undefined;
  return { options: { ...options, prompt, harnessArgs, inputs, writable }, outputDirectory, usesDrafts };
}

/** Installs the running CLI in `bin` for the agent. Copies it because the original may be hidden in the sandbox. */
function installCliShim(bin: string): string {
  const entry = realpathSync(process.argv[1] ?? '');
  copyTree(dirname(entry), join(bin, 'program'));
  const command = join(bin, 'agentworkforce');
  const line = shellLine([process.execPath, join(bin, 'program', basename(entry))]);
  writeFileSync(command, `#!/bin/sh\nexec ${line} "$@"\n`, { mode: 0o755 });
  return command;
}

/** Maps each persona file in `dir` to its mtime. Uses `lstatSync` to support dangling symlinks. */
function getPersonaMtimes(catalog: Required<Catalog>, dir: string): Map<string, number> {
  return new Map(validateFiles(catalog, [dir]).files.map((path) => [path, lstatSync(path).mtimeMs]));
}
