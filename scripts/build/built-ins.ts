import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Ajv } from 'ajv';
import { getPackageDirectory, ROOT, writeIfChanged } from './paths.js';

/** Embeds the built-in personas and routing profiles. Validates them at build time, so that launches do not. */
export function generateBuiltIns(ajv: Ajv): void {
  writeIfChanged(
    join(getPackageDirectory('workload-router'), 'src/generated/built-ins.ts'),
    [
      "import type { PersonaFile } from '../persona-file.js';",
      "import type { RoutingProfile } from '../routing/profile-file.js';",
      `export const BUILT_IN_PERSONAS: Record<string, PersonaFile> = ${serializeDirectory(ajv, 'personas', 'PersonaFile')};`,
      `export const BUILT_IN_PROFILES: Record<string, RoutingProfile> & { default: RoutingProfile } = ${serializeDirectory(ajv, 'routing-profiles', 'RoutingProfile')};`,
      '',
    ].join('\n'),
  );
}

function serializeDirectory(ajv: Ajv, directory: string, type: string): string {
  const names = readdirSync(join(ROOT, directory)).filter((name) => name.endsWith('.json') && name !== 'schema.json');
  const files = names.map((name) => {
    const { $schema: _, ...value } = JSON.parse(readFileSync(join(ROOT, directory, name), 'utf8'));
    if (!ajv.validate(type, value)) throw new Error(`${directory}/${name}: ${ajv.errorsText()}`);
    return [basename(name, '.json'), value];
  });
  return JSON.stringify(Object.fromEntries(files));
}
