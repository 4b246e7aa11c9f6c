import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { copyFile } from '@agentworkforce/system';
import { isInside, stagePaths } from '../paths.js';
import type { HarnessPlan, ProgramName, StagedFile } from '../plan.js';
import { fillTemplate } from '../templates.js';
import { readTextIfPresent } from '../text-files.js';

const PROGRAMS: Record<ProgramName, () => Promise<{ default: string }>> = {
  'tool-hook': () => import('../generated/tool-hook.js'),
  'relay-hook': () => import('../generated/relay-hook.js'),
  'sse-bridge': () => import('../generated/sse-bridge.js'),
  'opencode-plugin': () => import('../generated/opencode-plugin.esm.js'),
};

/** Writes a plan's files, for their owner's eyes only. */
export async function stageFiles({ files, place }: HarnessPlan, lookUp: (name: string) => string): Promise<void> {
  mkdirSync(place.stageDir, { recursive: true, mode: 0o700 });
  writeFileSync(stagePaths(place).journal, '', { mode: 0o600 });
  for (const file of files) {
    mkdirSync(dirname(file.path), { recursive: true, mode: 0o700 });
    if ('linkTo' in file) {
      if (!isInside(place.stageDir, file.path)) removeDeadLinks(dirname(file.path));
      rmSync(file.path, { force: true });
      symlinkSync(file.linkTo, file.path);
    } else if ('copyOf' in file) {
      copyFile(file.copyOf, file.path);
      chmodSync(file.path, 0o600 | (statSync(file.copyOf).mode & 0o100));
    } else {
      const contents = 'program' in file ? (await PROGRAMS[file.program]()).default : filled(file, lookUp);
      // Rewriting a shared file would let a concurrent launch read it while it is empty.
      if ('isShared' in file && readTextIfPresent(file.path) === contents) continue;
      writeFileSync(file.path, contents, { mode: 0o600 });
    }
  }
}

/** Removes what must not outlive a launch: files that may hold a secret, and links outside the stage. */
export function unstageFiles({ files, place }: HarnessPlan): void {
  for (const file of files) {
    if ('isShared' in file) continue;
    if ('fill' in file || !isInside(place.stageDir, file.path)) rmSync(file.path, { force: true });
  }
}

function filled(
  { contents, fill }: Extract<StagedFile, { contents: string }>,
  lookUp: (name: string) => string,
): string {
  if (!fill) return contents;
  // JSON's escapes are TOML's too, but TOML also wants DEL escaped.
  const inString = (name: string): string => JSON.stringify(lookUp(name)).slice(1, -1).replaceAll('\x7f', '\\u007f');
  return fillTemplate(contents, fill === 'text' ? lookUp : inString);
}

/** A launcher that was killed left its link behind. */
function removeDeadLinks(folder: string): void {
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    if (/^agentworkforce-[0-9a-f]{12}\./.test(name) && !existsSync(path)) rmSync(path, { force: true });
  }
}
