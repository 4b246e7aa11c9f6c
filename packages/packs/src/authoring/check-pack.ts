import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import {
  builtInCatalog,
  type Diagnostic,
  distinct,
  type Link,
  type Place,
  toLayer,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { runNpm } from '../fetching/npm.js';
import { decodeText } from '../files/tree.js';
import { findInvalidFiles } from '../installed/destination.js';
import { buildInstallLayout } from '../pack/install-layout.js';
import { type Pack, readPack } from '../pack/read-pack.js';
import { findPersonaSecrets, findTextSecrets } from './secrets.js';

/** The npm keyword that identifies a pack. */
export const PACK_KEYWORD = 'agentworkforce-personas';

export interface PackCheck {
  pack: string;
  version?: string;
  root: string;
  valid: boolean;
  personas: string[];
  /** The files that `npm publish` would include. */
  files: string[];
  problems: Diagnostic[];
}

/** Validates a pack in isolation from the user's layers, against the files that npm would publish. */
export async function checkPack(dir = '.', { cwd = process.cwd(), env = process.env }: Place = {}): Promise<PackCheck> {
  if (!existsSync(resolve(cwd, dir, 'package.json'))) {
    throw new WorkforceError('no-pack', `${resolve(cwd, dir)} has no package.json`, {
      hint: 'Create a pack with: agentworkforce pack init',
    });
  }
  const root = realpathSync(resolve(cwd, dir));
  const pack = readPack(root, basename(root));
  const problems = [...validateManifest(pack), ...validatePersonas(pack)];
  const isValid = (): boolean => problems.every(({ severity }) => severity !== 'error');
  let files: string[] = [];
  if (isValid()) {
    const requiredPaths = (await buildInstallLayout(pack)).flatMap((persona) =>
      [...persona.files.values()].map(({ origin }) => origin),
    );
    const listing: Record<string, { files: { path: string }[] }> = JSON.parse(
      await runNpm(['pack', '--dry-run', '--json'], { cwd: root, env }),
    );
    files = Object.values(listing).flatMap((tarball) => tarball.files.map(({ path }) => path));
    problems.push(...findUnpublishedFiles(requiredPaths, files, root));
    for (const file of files.map((path) => join(root, path))) {
      problems.push(...findTextSecrets(file, decodeText(readFileSync(file)) ?? ''));
    }
  }
  const personas = pack.entries.flatMap((entry) => entry.ids[0] ?? []);
  return {
    pack: pack.name,
    version: pack.version,
    root,
    valid: isValid(),
    personas,
    files,
    problems: distinct(problems),
  };
}

function validateManifest({ root, manifest: { name, keywords }, version }: Pack): Diagnostic[] {
  const file = join(root, 'package.json');
  const problems: Diagnostic[] = [];
  if (!name || !version)
    problems.push({ severity: 'error', message: 'package.json must set "name" and "version"', file });
  if (!Array.isArray(keywords) || !keywords.includes(PACK_KEYWORD)) {
    problems.push({
      severity: 'warning',
      message: `without the keyword "${PACK_KEYWORD}", search will not find the pack`,
      file,
    });
  }
  return problems;
}

function validatePersonas({ entries }: Pack): Diagnostic[] {
  const layers = [toLayer('dir:0', entries), ...builtInCatalog().layers];
  const inheritanceProblems = [...findInvalidFiles({ layers }).values()].flat().map((problem): Diagnostic => {
    if (!problem.message.endsWith('which was not found')) return problem;
    return { ...problem, severity: 'warning', hint: 'It is not in this pack, so users must install it first.' };
  });
  return [
    ...entries.flatMap((entry) => entry.problems),
    ...inheritanceProblems,
    ...entries.filter((entry): entry is Link => entry.overlay !== undefined).flatMap(findPersonaSecrets),
  ];
}

function findUnpublishedFiles(requiredPaths: string[], published: string[], root: string): Diagnostic[] {
  const publishedPaths = new Set(published);
  return requiredPaths
    .filter((path) => !publishedPaths.has(relative(root, path)) && !/^\.(git|npm)ignore$/.test(basename(path)))
    .map((file) => ({
      severity: 'error',
      message: 'npm would not publish this required file',
      file,
      hint: 'Add it to "files" in package.json. npm does not publish symlinks.',
    }));
}
