import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { getPackageDirectory, ROOT, writeIfChanged } from './paths.js';

const SPECIFIER = /(?<=from |import\()(['"])(\.[^'"]+|@agentworkforce\/[^'"]+)\1/g;

/** Writes each SDK package's declarations, including those of the workspace packages that it bundles. */
export function writeDeclarations(packages: string[]): void {
  const emitted = mkdtempSync(join(tmpdir(), 'declarations-'));
  try {
    const flags = [
      '--noEmit',
      'false',
      '--declaration',
      '--emitDeclarationOnly',
      '--rootDir',
      ROOT,
      '--outDir',
      emitted,
    ];
    execFileSync(
      process.execPath,
      [join(ROOT, 'node_modules/typescript/bin/tsc'), '--project', 'tsconfig.sdk.json', ...flags],
      { cwd: ROOT, stdio: 'inherit' },
    );
    for (const name of packages)
      copyReachableDeclarations(
        join(emitted, 'packages'),
        `${name}/src/index`,
        join(getPackageDirectory(name), 'dist/types'),
      );
  } finally {
    rmSync(emitted, { recursive: true });
  }
}

function copyReachableDeclarations(from: string, entry: string, to: string): void {
  const modules = new Set([entry]);
  for (const module of modules) {
    const text = readFileSync(join(from, `${module}.d.ts`), 'utf8').replace(SPECIFIER, (_, __, specifier: string) => {
      const target = specifier.startsWith('.')
        ? join(dirname(module), specifier.replace(/\.js$/, ''))
        : `${specifier.split('/')[1]}/src/index`;
      modules.add(target);
      return `'./${relative(dirname(module), target)}.js'`;
    });
    writeIfChanged(join(to, `${module}.d.ts`), text);
  }
}
