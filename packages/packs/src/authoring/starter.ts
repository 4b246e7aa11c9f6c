import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { personaSchema } from '@agentworkforce/workload-router';
import { writeContent } from '../files/tree.js';

const SCHEMA_FILE_NAME = 'persona.schema.json';

/** Writes a starter persona and the JSON schema for editor completion to `dir`. Returns both paths. */
export function writeStarter(dir: string, id: string, parents: string[]): string[] {
  const [path, schemaPath] = [join(dir, `${id}.json`), join(dir, SCHEMA_FILE_NAME)];
  writeContent(schemaPath, { bytes: Buffer.from(formatJson(personaSchema)) });
  writeFileSync(path, renderStarter(id, parents), { flag: 'wx' });
  return [path, schemaPath];
}

export function renderStarter(id: string, parents: string[]): string {
  const fields = parents.length
    ? {
        extends: parents.length === 1 ? parents[0] : parents,
        description: `${parents.join(' and ')}, adapted.`,
        systemPromptAppend: '',
      }
    : { description: `The ${id} persona.`, systemPrompt: 'Do the task. End with what you did and how you checked it.' };
  return formatJson({ $schema: `./${SCHEMA_FILE_NAME}`, id, ...fields });
}

function formatJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
