import { existsSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Place, parseNpmSpec, readTextFile, valueAt, WorkforceError } from '@agentworkforce/workload-router';
import { type DataEdit, editData } from '../files/edit-data.js';
import { writeContent } from '../files/tree.js';
import { readManifest } from '../pack/read-pack.js';
import { PACK_KEYWORD } from './check-pack.js';
import { writeStarter } from './starter.js';

/** Initializes a pack in `dir`, preserving existing package.json fields and personas. */
export async function initPack(
  dir = '.',
  { cwd = process.cwd(), name }: Place & { name?: string } = {},
): Promise<{ pack: string; root: string; isNew: boolean; written: string[] }> {
  const root = resolve(cwd, dir);
  const path = join(root, 'package.json');
  const manifest = existsSync(path) ? readManifest(root, undefined) : undefined;
  const pack =
    name ??
    String(
      manifest?.name ??
        basename(root)
          .toLowerCase()
          .replace(/[^\w.-]+/g, '-'),
    );
  if (parseNpmSpec(pack)?.name !== pack || /[A-Z]|^_/.test(pack)) {
    throw new WorkforceError('usage', `"${pack}" is not a valid npm package name`, {
      hint: 'Pass a valid name, such as: --name @acme/personas',
    });
  }
  const personasDirectory = String(manifest?.agentworkforce?.personas ?? 'personas');
  const appendUnique = (list: unknown, item: string): unknown[] => [
    ...new Set([...(Array.isArray(list) ? list : []), item]),
  ];
  const edits: DataEdit[] = [
    { field: ['name'], value: pack },
    { field: ['version'], value: manifest?.version ?? '0.1.0' },
    // An existing package without `files` publishes everything; adding the field would restrict it.
    ...(manifest && !manifest.files
      ? []
      : [{ field: ['files'], value: appendUnique(manifest?.files, personasDirectory) }]),
    { field: ['keywords'], value: appendUnique(manifest?.keywords, PACK_KEYWORD) },
    { field: ['agentworkforce', 'personas'], value: personasDirectory },
  ];
  const pendingEdits = edits.filter(({ field, value }) => !isDeepStrictEqual(valueAt(manifest, field), value));
  if (pendingEdits.length > 0)
    writeContent(path, {
      bytes: Buffer.from(await editData(path, manifest ? readTextFile(path) : '{}\n', pendingEdits)),
    });
  const personasPath = join(root, personasDirectory);
  const isEmpty = !existsSync(personasPath) || readdirSync(personasPath).length === 0;
  const written = [
    ...(pendingEdits.length > 0 ? [path] : []),
    ...(isEmpty ? writeStarter(personasPath, 'example', []) : []),
  ];
  return { pack, root, isNew: !manifest?.agentworkforce?.personas, written };
}
