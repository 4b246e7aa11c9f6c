// Names the directory of the personas that a project's files define. A claim file binds it to one repository.
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { readPointerFile } from '../catalog/git-entry.js';
import type { Locations } from '../catalog/locations.js';
import { parseLine } from '../reading/json-lines.js';
import { computeInodeId, hashText, type Repository, type WriteRecord } from './repository.js';

/** No persona id starts with a dot. */
const CLAIM_FILE = '.repository.json';

export interface ProjectScope {
  directory: string;
  /** The repository's id and the project's path in it. */
  owner: string;
}

/** A directory with no claim, as 0.1.0 wrote it, is matched by the hashes in its name until it is claimed. */
export function findProjectScope(parent: string, repository: Repository, locations: Locations): ProjectScope {
  const subdirectory = relative(locations.checkoutRoot, locations.projectRoot);
  const owner = `${repository.id}/${subdirectory}`;
  const inMainCheckout = join(repository.path, subdirectory);
  const hasMainCheckout = repository.path !== repository.gitDirectory && existsSync(inMainCheckout);
  const root = hasMainCheckout ? inMainCheckout : locations.projectRoot;
  const pathHash = hashText(root);
  const inodeId = computeInodeId(root) ?? pathHash;
  const defaultName = `project-${pathHash}-${inodeId}`;
  const readOwner = (name: string): string | undefined => readClaim(join(parent, name));
  if (readOwner(defaultName) === owner) return { directory: join(parent, defaultName), owner };

  const names = (existsSync(parent) ? readdirSync(parent) : []).filter((name) => name.startsWith('project-'));
  const candidates = [
    ...names.filter((name) => name.endsWith(`-${inodeId}`)),
    ...names.filter((name) => name.startsWith(`project-${pathHash}-`)),
    defaultName,
  ];
  const name =
    names.find((each) => readOwner(each) === owner) ??
    candidates.find((each) => readOwner(each) === undefined) ??
    `project-${pathHash}-${hashText(owner)}`;
  return { directory: join(parent, name), owner };
}

export function claimProjectScope({ directory, owner }: ProjectScope, write: WriteRecord): void {
  if (readClaim(directory) !== undefined) return;
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  write(join(directory, CLAIM_FILE), `${JSON.stringify({ version: 1, owner })}\n`);
}

export function readClaim(directory: string): string | undefined {
  const text = readPointerFile(join(directory, CLAIM_FILE));
  return text ? parseLine<{ owner?: string }>(text)?.owner : undefined;
}
