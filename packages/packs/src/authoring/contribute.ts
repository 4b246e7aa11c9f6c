import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import {
  type Diagnostic,
  didYouMean,
  type LockedPack,
  readEntry,
  readLock,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { computeHash, decodeText, resolveInsideRoot } from '../files/tree.js';
import {
  type Destination,
  type DestinationOptions,
  findDestination,
  loadLayer,
  readInstalledFile,
} from '../installed/destination.js';
import { readOriginalText } from '../installed/originals.js';
import { getInstalledFilesById } from '../installed/plan-update.js';
import { withPack } from '../pack/fetch-pack.js';
import { ASSETS_DIRECTORY } from '../pack/install-layout.js';
import { type PackSource, parsePackSource } from '../pack/source.js';
import { listFilesRecursive } from '../skills/find-skill.js';
import { type FileEdit, mapEditsToPack, type PackEdits } from './pack-edits.js';
import { openPullRequest } from './pull-request.js';
import { findPersonaSecrets, findTextSecrets } from './secrets.js';

export interface ContributeOptions extends DestinationOptions {
  /** Returns the patch without opening a pull request. */
  dryRun?: boolean;
  /** `owner/name` on GitHub. Defaults to the pack's repository. */
  repo?: string;
  title?: string;
}

export interface Contribution extends PackEdits {
  persona: string;
  pack: string;
  repository: string | null;
  /** The URL of the pull request. */
  url?: string;
}

/** Opens a pull request with the local edits to the installed persona `id`. */
export async function contributeEdits(id: string, options: ContributeOptions = {}): Promise<Contribution> {
  const destination = findDestination(options);
  const { pack, locked, file } = findOwningPack(id, destination);
  const edits = collectEdits(id, file, locked, destination);
  if (edits.length === 0)
    throw new WorkforceError('no-edits', `"${id}" is unchanged from ${pack}, so there is nothing to contribute`);
  const problems = findEditSecrets(edits, file, destination);
  if (problems.length > 0) throw new WorkforceError('literal-secret', 'the edits contain secrets', { problems });

  const repository = options.repo ?? locked.repository?.url ?? null;
  const summary = { persona: id, pack, repository };
  const request = { id, file, edits, directory: locked.repository?.directory ?? '' };
  if (options.dryRun) {
    const source = getInstalledSource(locked, destination);
    const { files, patch } = await withPack(source, destination.spawnContext, (found) =>
      mapEditsToPack(found, request),
    );
    return { ...summary, files, patch };
  }
  const slug = /^(?:github:|.*[/@]github\.com[/:])?(\w[\w.-]*\/\w[\w.-]*?)(?:\.git)?\/?(?:#.*)?$/.exec(
    repository ?? '',
  )?.[1];
  if (!slug) {
    throw new WorkforceError('no-repository', `${pack} does not specify a GitHub repository`, {
      hint: 'Pass --repo owner/name, or send the patch that --dry-run prints.',
    });
  }
  const title = options.title ?? `Improve the ${id} persona`;
  const body = `Edits to \`${id}\`, made on ${pack} ${locked.version ?? locked.commit ?? ''}`.trim();
  return {
    ...summary,
    ...(await openPullRequest({ ...request, slug, title, body: `${body}.` }, destination.spawnContext)),
  };
}

/** Pins an npm or git source to the locked revision. A directory or tarball source cannot be pinned. */
function getInstalledSource(
  { source: sourceSpec, version, commit }: LockedPack,
  { locations }: Destination,
): PackSource {
  const source = parsePackSource(sourceSpec, locations.projectRoot, locations.userHome);
  if (source.kind === 'git') return { ...source, git: { ...source.git, revision: commit } };
  return source.kind === 'npm' ? { ...source, range: version } : source;
}

function findOwningPack(id: string, destination: Destination): { pack: string; locked: LockedPack; file: string } {
  const { layer } = loadLayer(destination);
  const installed = Object.entries(readLock(destination.lockPath).packs).flatMap(([pack, locked]) =>
    [...getInstalledFilesById({ destination, layer, locked })].map(([personaId, file]) => ({
      id: personaId,
      pack,
      locked,
      file,
    })),
  );
  const found = installed.find((persona) => persona.id === id);
  if (found) return found;
  throw new WorkforceError('unknown-persona', `no installed pack has a persona "${id}"`, {
    hint:
      didYouMean(
        id,
        installed.map((persona) => persona.id),
      ) ?? 'For a pack in the user layer, pass --user.',
  });
}

function collectEdits(id: string, file: string, locked: LockedPack, destination: Destination): FileEdit[] {
  const { dir } = destination;
  const assetsDirectory = `${ASSETS_DIRECTORY}/${id}/`;
  resolveInsideRoot(dir, `${assetsDirectory}any`);
  const existingPaths = existsSync(join(dir, assetsDirectory))
    ? listFilesRecursive(join(dir, assetsDirectory)).map((path) => relative(dir, path))
    : [];
  // Skip dotfiles that the pack did not install, and `.new` conflict copies.
  const added = existingPaths.filter((path) => !/\/\.|\.new\d*$/.test(path));
  const paths = new Set([
    file,
    ...Object.keys(locked.files).filter((path) => path.startsWith(assetsDirectory)),
    ...added,
  ]);
  return [...paths].flatMap((path): FileEdit[] => {
    const [content, hash] = [readInstalledFile(destination, path), locked.files[path]];
    if ((content && computeHash(content.bytes)) === hash || (!content && path === file)) return [];
    const [before, after] = [readOriginalText(destination, hash), content && decodeText(content.bytes)];
    if ((hash && before === undefined) || (content && after === undefined)) {
      throw new WorkforceError('cannot-compare', `cannot compare ${path}: it is not text, or its original is missing`);
    }
    return [{ path, before, after, executable: content?.executable }];
  });
}

function findEditSecrets(edits: FileEdit[], file: string, { dir, source, locations }: Destination): Diagnostic[] {
  return edits.flatMap(({ path, after = '' }) => {
    const textProblems = findTextSecrets(join(dir, path), after);
    if (path !== file) return textProblems;
    const entry = readEntry(join(dir, path), source, locations);
    const { overlay, problems } = entry;
    if (!overlay) throw new WorkforceError('invalid-persona', `cannot load ${entry.path}`, { problems });
    return [...textProblems, ...findPersonaSecrets({ ...entry, overlay })];
  });
}
