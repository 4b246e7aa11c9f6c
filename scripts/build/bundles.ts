import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build, type InputOptions, type RolldownOutput } from 'rolldown';
import { writeBytecode } from './bytecode.js';
import { buildLicenseNotices } from './licenses.js';
import { getPackageDirectory, listCodePackages, writeIfChanged } from './paths.js';

const NOTICES_FILE = 'third-party-licenses.txt';

export const BUNDLE_INPUT: InputOptions = {
  platform: 'node',
  resolve: { conditionNames: ['source', 'node', 'default'], mainFields: ['module', 'main'] },
  checks: { ineffectiveDynamicImport: false },
  transform: { target: 'node20.19' },
};

/** Emits CommonJS, which Node loads faster than ESM, with code splitting so that a command loads only its chunks. */
export async function bundleCli(): Promise<void> {
  const dist = join(getPackageDirectory('cli'), 'dist');
  rmSync(dist, { recursive: true, force: true });
  const bundleEntry = (entry: string): Promise<RolldownOutput> =>
    build({
      ...BUNDLE_INPUT,
      input: join(getPackageDirectory('cli'), 'src', entry),
      output: { dir: dist, format: 'cjs', dynamicImportInCjs: false, minify: true, chunkFileNames: '[name]-[hash].js' },
    });
  const [bundle] = await Promise.all([bundleEntry('main.ts'), bundleEntry('cli.ts')]);
  writeBytecode(dist, bundle);
  writeIfChanged(join(dist, 'package.json'), '{ "type": "commonjs" }\n');
  writeIfChanged(join(dist, NOTICES_FILE), buildLicenseNotices(bundle));
  chmodSync(join(dist, 'cli.js'), 0o755);
}

/** Bundles all dependencies, so that the published package has no runtime dependencies. */
export async function bundleSdk(name: string): Promise<void> {
  const dist = join(getPackageDirectory(name), 'dist');
  rmSync(dist, { recursive: true, force: true });
  const bundle = await build({
    ...BUNDLE_INPUT,
    input: join(getPackageDirectory(name), 'src/index.ts'),
    output: { dir: dist, format: 'esm' },
  });
  writeIfChanged(join(dist, NOTICES_FILE), buildLicenseNotices(bundle));
}

export function listSdkPackages(): string[] {
  return listCodePackages().filter(
    (name) => !JSON.parse(readFileSync(join(getPackageDirectory(name), 'package.json'), 'utf8')).private,
  );
}
