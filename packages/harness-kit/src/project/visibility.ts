import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { type Env, MAX_FILE_BYTES } from '@agentworkforce/workload-router';
import ignore from 'ignore';
import { ADAPTERS, HARNESS_CONFIG_PATTERNS } from '../adapters.js';
import { isDirectory, isFile, isInside, listDirectoriesTo } from '../paths.js';
import { readText } from '../text-files.js';
import { getInstructionLayout } from './components.js';

export interface VisibilityRequest {
  projectRoot: string;
  cwd: string;
  env: Env;
  /** Command lines. A script that one names is exposed with its directory, from which it may load other files. */
  commands: string[];
  /** Prompts. A path that one names is exposed alone. */
  texts: string[];
  /** Absolute paths to expose. */
  paths: string[];
  /** Makes the instruction files visible and writable. */
  includesInstructions: boolean;
}

export interface ConfigVisibility {
  /** The harness configuration to hide, in gitignore syntax. */
  hiddenPatterns: string[];
  readonlyPatterns: string[];
  /** The exposed files and directories, relative to the project's root. */
  supportPaths: string[];
}

/** Hides harness configuration, except for support files that git or the persona refers to, which are read-only. */
export function planConfigVisibility(request: VisibilityRequest): ConfigVisibility {
  const { projectRoot, includesInstructions } = request;
  const given = request.paths
    .map((path) => relative(projectRoot, path))
    .filter((path) => listConfigAncestors(path).length > 0);
  const named = [...findSupportPaths(request), ...given];
  const supportPaths = [...new Set(named)]
    .filter((path) => !named.some((other) => other !== path && isInside(other, path)))
    .sort();
  const layout = getInstructionLayout();
  const instructionPaths = includesInstructions ? [...layout.files, ...layout.ruleDirectories] : [];
  const exposed = [
    ...instructionPaths.filter((path) => path.includes('/')).map((path) => `**/${path}`),
    ...supportPaths.map((path) => `/${path.replace(/[\\*?[\] ]/g, '\\$&')}`),
  ];
  // Git cannot expose a file in a hidden directory, so each ancestor is exposed and its other children are hidden.
  const ancestors = [...new Set(exposed.flatMap(listConfigAncestors))].sort(
    (first, second) => first.split('/').length - second.split('/').length,
  );
  return {
    hiddenPatterns: [
      ...HARNESS_CONFIG_PATTERNS.filter((pattern) => !instructionPaths.includes(pattern)),
      ...ancestors.flatMap((ancestor) => [`!${ancestor}/`, `${ancestor}/*`]),
      ...exposed.map((pattern) => `!${pattern}`),
    ],
    // `**/` keeps a pattern from being rebased onto a persona's directory in a monorepo.
    readonlyPatterns: exposed
      .filter((pattern) => pattern.startsWith('/'))
      .filter((pattern) => !instructionPaths.some((path) => `${pattern}/`.includes(`/${path}/`)))
      .map((pattern) => `**${pattern}`),
    supportPaths,
  };
}

function listConfigDirectories(): string[] {
  return [...new Set(Object.values(ADAPTERS).flatMap(({ configDirectories }) => configDirectories))];
}

function listConfigAncestors(pattern: string): string[] {
  const names = pattern.split('/');
  const startIndex = names.findIndex((name) => listConfigDirectories().includes(name));
  return startIndex < 0
    ? []
    : names.slice(startIndex, -1).map((_, index) => names.slice(0, startIndex + index + 1).join('/'));
}

function findSupportPaths({
  projectRoot,
  cwd,
  env,
  commands,
  texts,
  includesInstructions,
}: VisibilityRequest): string[] {
  const names = listConfigDirectories();
  const configDirectories = listDirectoriesTo(projectRoot, cwd)
    .flatMap((directory) => names.map((name) => join(directory, name)))
    .filter(isDirectory);
  if (configDirectories.length === 0) return [];
  const alternatives = names.map((name) => name.replace('.', '\\.')).join('|');
  const reference = new RegExp(`(?<![\\w.-]|~/|HOME\\}?/)(?:${alternatives})(?:/[\\p{L}\\p{N}_.@+-]+)+`, 'gu');
  const resolveReferences = (sources: string[]): string[] =>
    sources
      .flatMap((source) => source.match(reference) ?? [])
      .flatMap((name) => configDirectories.map((directory) => resolve(dirname(directory), name.replace(/\.+$/, ''))))
      .filter((path) => existsSync(path) && configDirectories.some((each) => each !== path && isInside(each, path)));
  const scripts = resolveReferences([...commands, ...readGitCommands(projectRoot, env)]).map((path) =>
    isFile(path) && !configDirectories.includes(dirname(path)) ? dirname(path) : path,
  );
  const active = ignore().add(Object.values(ADAPTERS).flatMap(({ activePatterns }) => activePatterns));
  const instructions = (includesInstructions ? listDirectoriesTo(projectRoot, cwd) : [])
    .flatMap((directory) => getInstructionLayout().files.map((name) => join(directory, name)))
    .filter(isSmallFile)
    .map(readText);
  const isInactive = (path: string): boolean => !active.ignores(relative(projectRoot, path));
  const candidates = configDirectories.flatMap(listChildren).filter(isInactive);
  return [...addScriptDependencies(scripts, candidates), ...resolveReferences([...texts, ...instructions])]
    .filter(isInactive)
    .map((path) => relative(projectRoot, path));
}

/** Adds, transitively, each of `candidates` whose name is a path segment or a string in one of the `scripts`. */
function addScriptDependencies(scripts: string[], candidates: string[]): string[] {
  const paths = new Set(scripts);
  // A Set's iterator also visits the entries that are added meanwhile.
  for (const path of paths) {
    const files = isDirectory(path) ? listChildren(path) : [path];
    const names = new Set(
      files
        .filter((file) => isSmallFile(file) && !file.endsWith('.md'))
        .flatMap((file) => readFileSync(file, 'utf8').match(/(?<=[/'"])[\p{L}\p{N}_.@+-]+/gu) ?? []),
    );
    for (const candidate of candidates) if (names.has(basename(candidate))) paths.add(candidate);
  }
  return [...paths];
}

function listChildren(directory: string): string[] {
  return readdirSync(directory).map((name) => join(directory, name));
}

function isSmallFile(path: string): boolean {
  return isFile(path) && statSync(path).size <= MAX_FILE_BYTES;
}

/** The values of git's configuration, and the text of its hooks. */
function readGitCommands(projectRoot: string, env: Env): string[] {
  const output = spawnSync('git', ['config', '--null', '--list'], { cwd: projectRoot, env, encoding: 'utf8' }).stdout;
  const hooksPath = [...(output ?? '').matchAll(/(?:^|\0)core\.hookspath\n([^\0]*)/g)].at(-1)?.[1];
  const hooksDirectory = resolve(projectRoot, hooksPath ?? '.git/hooks');
  // Husky's hooks are stubs in `.husky/_` that run the scripts of the same name in `.husky`.
  const directory = hooksDirectory.endsWith('/_') ? dirname(hooksDirectory) : hooksDirectory;
  const hooks = (isDirectory(directory) ? listChildren(directory) : []).filter(
    (path) => !path.endsWith('.sample') && isSmallFile(path),
  );
  return [output ?? '', ...hooks.map(readText)];
}
