import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PERSONAS, readText, scratchDir, writeFiles } from '@agentworkforce/testkit';
import { importPersonas } from '../src/formats/import.js';

/** Made up, in the shape of a real one. */
export const TOKEN = `ghp_${'a1'.repeat(18)}`;

export const agentFile = (head, body = 'Do the job.') => `---\n${head}\n---\n\n${body}\n`;

/** A project and a home, with no git and no process. */
export function place(files = {}) {
  const root = scratchDir();
  const [project, home] = [join(root, 'project'), join(root, 'home')];
  for (const dir of [project, home]) mkdirSync(dir);
  writeFiles(project, files);
  return { project, home, options: { cwd: project, env: { HOME: home } } };
}

export async function importing(files, paths = []) {
  const made = place(files);
  const result = await importPersonas(paths, made.options);
  return {
    ...made,
    result,
    persona: (id) => JSON.parse(readText(made.project, PERSONAS, `${id}.json`)),
    notes: (id) => shown(result.imported.find((each) => each.id === id).notes),
  };
}

export const shown = (notes) => notes.map(({ field, message }) => `${field}: ${message}`).join('\n');

export function textBelow(dir) {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => readText(parentPath, name)).join('\n');
}
