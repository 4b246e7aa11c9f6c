import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RolldownOutput } from 'rolldown';

/** Returns the license texts of the npm packages in a bundle, which must be distributed with their code. */
export function buildLicenseNotices({ output }: RolldownOutput): string {
  const modules = output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
  const directories = new Set(modules.flatMap((id) => /^\/.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? []));
  const notices = [...directories].map((directory) => {
    const { name, version, license } = JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8'));
    const files = readdirSync(directory).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    return [
      `# ${name} ${version} (${license})\n`,
      ...files.map((file) => readFileSync(join(directory, file), 'utf8')),
    ].join('\n');
  });
  return notices.sort().join('\n');
}
