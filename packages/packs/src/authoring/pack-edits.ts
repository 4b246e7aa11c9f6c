import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { WorkforceError } from '@agentworkforce/workload-router';
import { createTwoFilesPatch } from 'diff';
import { editData, parseData } from '../files/edit-data.js';
import { decodeText, type FileContent } from '../files/tree.js';
import { mergeFile } from '../installed/merge.js';
import { ASSETS_DIRECTORY, buildInstallLayout, type PackPersona } from '../pack/install-layout.js';
import type { Pack } from '../pack/read-pack.js';

/** An installed file's original and current text. `undefined` means that the file does not exist. */
export interface FileEdit {
  path: string;
  before?: string;
  after?: string;
  executable?: boolean;
}

export interface PersonaEdits {
  id: string;
  /** The name of the installed persona file. */
  file: string;
  edits: FileEdit[];
  /** The pack's directory, relative to the repository root. */
  directory: string;
}

/** Edits expressed in the paths of the pack's repository. */
export interface PackEdits {
  /** Paths relative to the repository root. */
  files: string[];
  /** A unified diff for `git apply` at the repository root. */
  patch: string;
}

type FileChanges = Map<string, FileContent | null>;

/** Computes the patch without writing files. `changes` is keyed by path relative to `pack.root`. */
export async function mapEditsToPack(pack: Pack, request: PersonaEdits): Promise<PackEdits & { changes: FileChanges }> {
  const persona = (await buildInstallLayout(pack, [request.id])).find(({ id }) => id === request.id) as PackPersona;
  const changes = await mergeEdits(persona, request, pack);
  const patches = [...changes].flatMap(([packPath, content]) => {
    const [before, after] = [readTextIfExists(join(pack.root, packPath)), content?.bytes.toString()];
    if (before === after) return [];
    const path = join(request.directory, packPath);
    const [from, to] = [before === undefined ? '/dev/null' : `a/${path}`, content ? `b/${path}` : '/dev/null'];
    return { path, text: createTwoFilesPatch(from, to, before ?? '', after ?? '').replace(/^=+\n/, '') };
  });
  if (patches.length === 0) throw new WorkforceError('no-edits', `${pack.name} already contains these edits`);
  return { changes, files: patches.map(({ path }) => path), patch: patches.map(({ text }) => text).join('') };
}

function readTextIfExists(path: string): string | undefined {
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

/** Merges `request.edits` into the pack's current files, keyed by each file's path in the pack. */
async function mergeEdits(persona: PackPersona, request: PersonaEdits, { root, name }: Pack): Promise<FileChanges> {
  const changes: FileChanges = new Map();
  for (const { path, before = '', after, executable } of request.edits) {
    const isPersona = path === request.file;
    const theirs = persona.files.get(isPersona ? persona.file : path);
    const packPath = relative(root, theirs?.origin ?? resolveAssetOrigin(path, persona));
    if (after === undefined) {
      changes.set(packPath, null);
      continue;
    }
    // Pass the pack's file as `ours`, so that its comments and formatting are preserved.
    const current = theirs && decodeText(theirs.bytes);
    const merge =
      current === undefined ? { text: after, conflicts: [] } : await mergeFile(path, before, current, after);
    if (merge.conflicts.length > 0) {
      throw new WorkforceError(
        'contribution-conflict',
        `${name} has conflicting changes in ${path}: ${merge.conflicts.join(', ')}`,
        {
          hint: 'Run "agentworkforce update" first.',
        },
      );
    }
    const text = isPersona ? await restorePackPaths(merge.text, persona) : merge.text;
    const outputText = readTextIfExists(join(root, packPath))?.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text;
    changes.set(packPath, { bytes: Buffer.from(outputText), executable: theirs?.executable ?? executable });
  }
  return changes;
}

/** Returns a new asset's path in the pack: inside its containing skill, or else relative to the persona file. */
function resolveAssetOrigin(path: string, { id, entry, references }: PackPersona): string {
  const skill = references.find(({ installedValue: installed }) => `./${path}`.startsWith(`${installed}/`));
  if (skill) return join(skill.origin, relative(skill.installedValue, path));
  return join(dirname(entry.path), relative(`${ASSETS_DIRECTORY}/${id}`, path));
}

/** Reverts the asset path rewriting done by `buildInstallLayout`. */
function restorePackPaths(text: string, { id, file, references }: PackPersona): Promise<string> {
  const assetsDirectory = `${ASSETS_DIRECTORY}/${id}/`;
  const collectPathEdits = (value: unknown, field: (string | number)[]): { field: typeof field; value: string }[] => {
    if (typeof value === 'object' && value !== null) {
      return Object.entries(value).flatMap(([key, item]) =>
        collectPathEdits(item, [...field, Array.isArray(value) ? Number(key) : key]),
      );
    }
    if (typeof value !== 'string' || !value.replace(/^\.\//, '').startsWith(assetsDirectory)) return [];
    return [
      {
        field,
        value:
          references.find(({ installedValue: installed }) => installed === value)?.originalValue ??
          value.replace(assetsDirectory, ''),
      },
    ];
  };
  return editData(file, text, collectPathEdits(parseData(file, text), []));
}
