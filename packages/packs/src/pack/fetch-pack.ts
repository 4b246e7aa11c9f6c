import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isDataFileName, WorkforceError } from '@agentworkforce/workload-router';
import type { SpawnContext } from '../fetching/program.js';
import { withTempDirectory } from '../files/temp-directory.js';
import { resolveRealPathInside, writeContent } from '../files/tree.js';
import { type Pack, readPack } from './read-pack.js';
import type { PackSource } from './source.js';

/** Fetches the pack and runs `callback` on it. Downloaded files are removed when `callback` settles. */
export async function withPack<T>(
  source: PackSource,
  context: SpawnContext,
  callback: (pack: Pack) => Promise<T>,
): Promise<T> {
  if (source.kind === 'path' && !existsSync(source.path)) {
    throw new WorkforceError('no-pack', `there is no pack at ${source.path}`);
  }
  if (source.kind === 'path' && statSync(source.path).isDirectory()) {
    return callback(readPack(realpathSync(source.path), basename(source.path)));
  }
  if (source.kind === 'path' && isDataFileName(basename(source.path))) {
    throw new WorkforceError('no-pack', `${source.path} is a single file, not a pack`, {
      hint: "Pass the pack's directory, and select a persona with --persona.",
    });
  }
  return withTempDirectory(async (tempDirectory) => callback(await fetchPack(source, tempDirectory, context)));
}

async function fetchPack(source: PackSource, tempDirectory: string, context: SpawnContext): Promise<Pack> {
  if (source.kind === 'built-in') {
    const { BUILT_IN_PACKS } = await import('../generated/built-in-packs.js');
    for (const [path, text] of Object.entries(BUILT_IN_PACKS[source.name] ?? {})) {
      writeContent(join(tempDirectory, path), { bytes: Buffer.from(text) });
    }
    return readPack(tempDirectory, source.name, { label: source.name });
  }
  if (source.kind === 'git') {
    const { checkOutRevision: checkOut } = await import('../fetching/git.js');
    const { url, path = '' } = source.git;
    const commit = await checkOut(source.git, tempDirectory, context);
    const root = resolveRealPathInside(join(tempDirectory, path), tempDirectory);
    const pack = readPack(root, basename(path || url, '.git'), { label: url });
    return { ...pack, commit, repository: { url, ...(path && { directory: path }) } };
  }
  if (source.kind === 'path') {
    const { unpackTarball } = await import('../fetching/tarball.js');
    const name = basename(source.path);
    return readPack(unpackTarball(source.path, tempDirectory), name, { label: name });
  }
  const { downloadPackage } = await import('../fetching/npm.js');
  const spec = source.kind === 'url' ? source.url : `${source.name}@${source.range ?? 'latest'}`;
  return readPack(await downloadPackage(spec, tempDirectory, context), basename(spec), { label: spec });
}
