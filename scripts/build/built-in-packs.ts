import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { getPackageDirectory, listFilesRecursively, writeIfChanged } from './paths.js';

/** Embeds each directory of personas-core as a pack: `personas` as `core`, and any other under its own name. */
export function generateBuiltInPacks(): void {
  const root = getPackageDirectory('personas-core');
  const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const directories = readdirSync(root, { withFileTypes: true })
    .filter((item) => item.isDirectory() && !/^(\.|node_modules$|test$)/.test(item.name))
    .map((item) => item.name)
    .sort();
  const packs = directories.map((directory) => {
    const name = directory === 'personas' ? 'core' : directory;
    const files = listFilesRecursively(join(root, directory))
      .filter((path) => statSync(join(root, directory, path)).isFile())
      .map((path) => [join(directory, path), readFileSync(join(root, directory, path), 'utf8')]);
    const personas = existsSync(join(root, directory, 'personas')) ? join(directory, 'personas') : directory;
    const manifest = JSON.stringify({ name, version, agentworkforce: { personas } });
    return [name, { 'package.json': manifest, ...Object.fromEntries(files) }] as const;
  });
  const generated = join(getPackageDirectory('packs'), 'src/generated');
  writeIfChanged(
    join(generated, 'built-in-pack-names.ts'),
    `export const BUILT_IN_PACK_NAMES: string[] = ${JSON.stringify(packs.map(([name]) => name))};\n`,
  );
  writeIfChanged(
    join(generated, 'built-in-packs.ts'),
    `export const BUILT_IN_PACKS: Record<string, Record<string, string>> = ${JSON.stringify(Object.fromEntries(packs))};\n`,
  );
}
