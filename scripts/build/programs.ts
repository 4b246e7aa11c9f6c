import { basename, join } from 'node:path';
import { build } from 'rolldown';
import { BUNDLE_INPUT } from './bundles.js';
import { buildLicenseNotices } from './licenses.js';
import { getPackageDirectory, listCodePackages, listFilesRecursively, writeIfChanged } from './paths.js';

const SUFFIX = '.program.ts';

/**
 * Code that runs outside the launcher's thread (a worker, a harness's hook or plugin) is written as `name.program.ts`.
 * It becomes `generated/name.ts`, whose default export is the bundled code as text, so it reads no package file at run time.
 * The bundle is CommonJS, or an ES module for `name.esm.program.ts`.
 */
export async function generatePrograms(): Promise<void> {
  for (const name of listCodePackages()) {
    const src = join(getPackageDirectory(name), 'src');
    for (const file of listFilesRecursively(src).filter((path) => path.endsWith(SUFFIX))) {
      const stem = basename(file, SUFFIX);
      const bundle = await build({
        ...BUNDLE_INPUT,
        input: join(src, file),
        write: false,
        output: { format: stem.endsWith('.esm') ? 'esm' : 'cjs', minify: true, codeSplitting: false },
      });
      const code = `${bundle.output[0].code}\n${buildLicenseNotices(bundle).replace(/^(?=.)/gm, '// ')}`;
      const module = `const code: string = ${JSON.stringify(code)};\nexport default code;\n`;
      writeIfChanged(join(src, 'generated', `${stem}.ts`), module);
    }
  }
}
