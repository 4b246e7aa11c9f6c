import { copyFileSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CHECKOUT, git, machine, PERSONAS, readText, repo, scratchDir, writeFiles } from '@agentworkforce/testkit';
import { execa } from 'execa';
import { expect, test } from 'vitest';

// npm keeps the machine's registry settings, and loses what pnpm added for this test run.
const npmEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_registry)|NODE_(ENV|PATH|OPTIONS)|VITEST)/.test(name),
  ),
);
const npm = (cwd, ...args) =>
  execa('npm', [...args, '--no-audit', '--no-fund'], { cwd, env: npmEnv, extendEnv: false });

async function pack(dir) {
  const destination = scratchDir();
  await npm(dir, 'pack', '--pack-destination', destination);
  return join(destination, readdirSync(destination)[0]);
}

async function expectToLaunch(spec) {
  const { root, project, env, fakeHarness } = machine({ project: { [`${PERSONAS}/a.yaml`]: 'id: a' } });
  fakeHarness('echo made > new.txt');
  await npm(root, 'install', '--global', '--prefix', join(root, 'installed'), '--prefer-offline', spec);
  await execa(join(root, 'installed/bin/agentworkforce'), ['agent', 'a'], {
    cwd: project,
    env,
    extendEnv: false,
    stdin: 'ignore',
  });
  expect(readText(project, 'new.txt')).toBe('made\n');
}

test('the CLI installs from a tarball and launches', async () => {
  await expectToLaunch(await pack(CHECKOUT));
});

test('the CLI installs from a git URL with plain npm and launches', { timeout: 400_000 }, async () => {
  const clone = scratchDir();
  for (const file of git(CHECKOUT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0')) {
    if (!file || !existsSync(join(CHECKOUT, file))) continue;
    mkdirSync(dirname(join(clone, file)), { recursive: true });
    copyFileSync(join(CHECKOUT, file), join(clone, file));
  }
  await expectToLaunch(`git+file://${repo({}, clone)}`);
});

test('the SDK packages install from their tarballs, fetch nothing else, and have types', async () => {
  const names = readdirSync(join(CHECKOUT, 'packages')).filter((name) =>
    existsSync(join(CHECKOUT, 'packages', name, 'dist/types')),
  );
  const { project, env, fakeHarness } = machine({
    project: { [`${PERSONAS}/a.json`]: { id: 'a' }, '.gitignore': 'node_modules' },
  });
  fakeHarness('echo made > new.txt');
  writeFiles(project, {
    'package.json': { type: 'module' },
    'tsconfig.json': {
      compilerOptions: {
        strict: true,
        module: 'nodenext',
        target: 'es2022',
        types: ['node'],
        typeRoots: [join(CHECKOUT, 'node_modules/@types')],
      },
    },
    'main.ts': `${names.map((name) => `import '@agentworkforce/${name}';`).join('\n')}
      import { installedHarnesses } from '@agentworkforce/harness-kit';
      import { launch } from '@agentworkforce/session';
      import { usePersona } from '@agentworkforce/workload-router';
      // @ts-expect-error the tier is checked
      () => usePersona('a', { tier: 'top' });
      const { selection } = usePersona('a', { cwd: '.', installed: installedHarnesses(process.env) });
      console.log((await launch(selection.personaId)).changedFiles?.join());`,
  });
  await npm(
    project,
    'install',
    '--offline',
    ...(await Promise.all(names.map((name) => pack(join(CHECKOUT, 'packages', name))))),
  );
  await execa(join(CHECKOUT, 'node_modules/.bin/tsc'), { cwd: project });
  const { stdout } = await execa(process.execPath, ['main.js'], {
    cwd: project,
    env,
    extendEnv: false,
    stdin: 'ignore',
  });
  expect(stdout).toBe('new.txt');
});
