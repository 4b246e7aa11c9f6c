import { join } from 'node:path';
import type { Machine } from './machine.js';
import { readText, writeFiles } from './scratch.js';

/** Runs the built command, and gives the text of every chunk that it loaded. */
export async function loadedCode({ cli, root }: Pick<Machine, 'cli' | 'root'>, args: string[]): Promise<string> {
  // The command compiles its chunks itself, so `require.cache` does not list them.
  writeFiles(root, {
    loaded: '',
    'probe.cjs': `
      const vm = require('node:vm');
      vm.Script = class extends vm.Script {
        constructor(code, options) {
          super(code, options);
          require('node:fs').appendFileSync(${JSON.stringify(join(root, 'loaded'))}, code);
        }
      };`,
  });
  await cli(args, { env: { NODE_OPTIONS: `--require ${JSON.stringify(join(root, 'probe.cjs'))}` } });
  return readText(root, 'loaded');
}
