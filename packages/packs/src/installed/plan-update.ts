import { basename } from 'node:path';
import type { Layer, LockedPack } from '@agentworkforce/workload-router';
import { parseData } from '../files/edit-data.js';
import { computeHash, decodeText, type FileContent, type FileTree } from '../files/tree.js';
import { buildInstallLayout, type PackPersona } from '../pack/install-layout.js';
import type { Pack } from '../pack/read-pack.js';
import { getConflictCopyName } from './conflict-copies.js';
import { type Destination, readInstalledFile } from './destination.js';
import { findConflictingFile } from './install.js';
import { mergeFile } from './merge.js';
import { readOriginalText } from './originals.js';

export interface FileUpdate {
  file: string;
  outcome: 'added' | 'updated' | 'merged' | 'removed' | 'kept' | 'skipped' | 'conflict';
  detail?: string;
}

export interface UpdatePlan {
  /** The files of the new pack version, before merging. */
  incoming: FileTree;
  changes: Map<string, FileContent | null>;
  files: FileUpdate[];
  /** Unedited files that were removed from the pack. */
  dropped: string[];
}

interface InstalledPack {
  destination: Destination;
  layer: Layer;
  locked: LockedPack;
}

/** Computes the changes that updating to `pack` would make, without writing files. */
export async function planUpdate(pack: Pack, installed: InstalledPack): Promise<UpdatePlan> {
  const { destination, layer, locked } = installed;
  const plan: UpdatePlan = { incoming: new Map(), changes: new Map(), files: [], dropped: [] };
  const installedFiles = getInstalledFilesById(installed);
  const available = new Set(pack.entries.flatMap((entry) => entry.ids));
  const requestedIds =
    locked.personas && [...locked.personas, ...installedFiles.keys()].filter((id) => available.has(id));
  for (const persona of await buildInstallLayout(pack, requestedIds)) {
    const installedName = installedFiles.get(persona.id) ?? (locked.files[persona.file] && persona.file);
    const conflictingFile = installedName ? undefined : findConflictingFile(persona, destination, layer);
    if (conflictingFile)
      plan.files.push({ file: persona.file, outcome: 'skipped', detail: `${conflictingFile} is not from this pack` });
    else for (const [path, content] of applyInstalledName(persona, installedName)) plan.incoming.set(path, content);
  }
  for (const [file, theirs] of plan.incoming) await planFileUpdate(file, theirs, installed, plan);
  for (const [file, hash] of Object.entries(locked.files)) {
    const ours = plan.incoming.has(file) ? undefined : readInstalledFile(destination, file);
    if (ours && computeHash(ours.bytes) === hash) plan.dropped.push(file);
    else if (ours) plan.files.push({ file, outcome: 'kept', detail: 'removed from the pack, but edited locally' });
  }
  return plan;
}

/** Returns the installed persona file names, keyed by their original id in the pack. */
export function getInstalledFilesById({ destination, layer, locked }: InstalledPack): Map<string, string> {
  const current = new Map(layer.entries.map((entry) => [basename(entry.path), entry.ids[0]]));
  const files = Object.keys(locked.files).filter((file) => !file.includes('/'));
  return new Map(
    files.map((file) => {
      const original = parseData(file, readOriginalText(destination, locked.files[file]) ?? '') as
        | { id?: string }
        | undefined;
      return [original?.id ?? current.get(file) ?? file, file];
    }),
  );
}

/** Keeps `installedName` when the pack renamed the persona file, so that local edits are preserved. */
function applyInstalledName({ file, files }: PackPersona, installedName: string | undefined): [string, FileContent][] {
  const isYaml = (name: string): boolean => /\.ya?ml$/i.test(name);
  const name = installedName && isYaml(installedName) === isYaml(file) ? installedName : file;
  return [...files].map(([path, content]) => [path === file ? name : path, content]);
}

async function planFileUpdate(
  file: string,
  theirs: FileContent,
  { destination, locked }: InstalledPack,
  plan: UpdatePlan,
): Promise<void> {
  const [baseHash, theirHash] = [locked.files[file], computeHash(theirs.bytes)];
  if (baseHash === theirHash) return;
  const ours = readInstalledFile(destination, file);
  const ourHash = ours && computeHash(ours.bytes);
  if (ourHash === theirHash) return;
  if (ourHash === baseHash) {
    plan.changes.set(file, theirs);
    return void plan.files.push({ file, outcome: ours ? 'updated' : 'added' });
  }
  if (!ours) return void plan.files.push({ file, outcome: 'skipped', detail: 'deleted locally' });

  const [baseText, ourText, theirText] = [
    readOriginalText(destination, baseHash),
    decodeText(ours.bytes),
    decodeText(theirs.bytes),
  ];
  let conflicts = ['the whole file'];
  if (baseText !== undefined && ourText !== undefined && theirText !== undefined) {
    const merge = await mergeFile(file, baseText, ourText, theirText);
    const text = ours.bytes.includes('\r\n') ? merge.text.replaceAll('\n', '\r\n') : merge.text;
    if (merge.text !== ourText) plan.changes.set(file, { ...ours, bytes: Buffer.from(text) });
    conflicts = merge.conflicts;
  }
  if (conflicts.length === 0) return void plan.files.push({ file, outcome: 'merged' });
  let copyPath = getConflictCopyName(file, 1);
  for (let copyNumber = 2; readInstalledFile(destination, copyPath); copyNumber++)
    copyPath = getConflictCopyName(file, copyNumber);
  plan.changes.set(copyPath, theirs);
  const detail = `kept the local version of ${conflicts.join(', ')}; the pack's version is in ${basename(copyPath)}`;
  plan.files.push({ file, outcome: 'conflict', detail });
}
