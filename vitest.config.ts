import { defineConfig } from 'vitest/config';

const MODEL = 'packages/testkit/src/macos-model';

/** The sandbox's tests once more, without /proc and the guard, and with case-insensitive names. */
const macosModel = {
  extends: true as const,
  test: {
    name: 'macos-model',
    include: ['packages/sandbox/test/*.test.ts', 'packages/cli/test/sandbox/{sessions,live,processes}.test.ts'],
    globalSetup: `${MODEL}/mount.ts`,
    setupFiles: `${MODEL}/setup.ts`,
    // Lets the tests mock out its native addon, which has no build for the modelled platform here.
    server: { deps: { inline: ['@relayfile/local-mount'] } },
  },
};

export default defineConfig({
  ssr: { resolve: { conditions: ['source'] } },
  test: {
    globalSetup: 'packages/testkit/src/run-folder.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Most tests wait on child processes, so no core is kept free for the runner.
    maxWorkers: '100%',
    projects: [
      { extends: true, test: { name: 'native', include: ['packages/*/test/**/*.test.ts'] } },
      ...(process.platform === 'linux' ? [macosModel] : []),
    ],
  },
});
