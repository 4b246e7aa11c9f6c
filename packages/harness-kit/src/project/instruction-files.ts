import { readdirSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { MAX_FILE_BYTES } from '@agentworkforce/workload-router';
import ignore from 'ignore';
import { isDirectory, isFile } from '../paths.js';
import { readText } from '../text-files.js';
import { formatSection, type ImportContext, loadInstructionFile } from './imports.js';

/** Where harnesses keep instructions, relative to any directory of a project. */
export interface InstructionLayout {
  files: string[];
  /** Read only in a directory that has none of `files`. */
  fallbackFiles: string[];
  /** Each holds Markdown files, which `paths` in the front matter can limit to some files. */
  ruleDirectories: string[];
}

/** What a hook needs to load the instructions that apply to a file, when a call first touches it. */
export interface ScopedInstructions {
  layout: InstructionLayout;
  /** The files in the launch's first prompt, relative to the project's root. */
  loadedPaths: string[];
}

const FRONT_MATTER = /^---[ \t]*\n([\s\S]*?)\n---[ \t]*(?:\n|$)/;
const MAX_PATTERN_COUNT = 1000;

/** The instructions of `directory` that are not loaded yet. Rules with `paths` count if they match one of `accessedPaths`. */
export function loadDirectoryInstructions(
  directory: string,
  layout: InstructionLayout,
  context: ImportContext,
  accessedPaths: string[] = [],
): string[] {
  const findFiles = (names: string[]): string[] => names.map((name) => join(directory, name)).filter(isFile);
  const files = findFiles(layout.files);
  const rules = layout.ruleDirectories
    .flatMap((name) => listMarkdownFiles(join(directory, name)))
    .filter((path) => isRuleApplicable(path, directory, accessedPaths));
  return loadInstructionFiles([...(files.length > 0 ? files : findFiles(layout.fallbackFiles)), ...rules], context);
}

/** One section for each file. Of files with the same text, such as a copy of `AGENTS.md`, only the first is kept. */
export function loadInstructionFiles(paths: string[], context: ImportContext): string[] {
  const texts = new Set(['']);
  return paths.flatMap((path) => {
    const text = loadInstructionFile(path, context)?.replace(FRONT_MATTER, '').trim() ?? '';
    if (texts.has(text)) return [];
    texts.add(text);
    return formatSection(relative(context.root, path), text);
  });
}

export function listMarkdownFiles(directory: string): string[] {
  if (!isDirectory(directory)) return [];
  return readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.md$/i.test(name))
    .sort()
    .map((name) => join(directory, name))
    .filter(isFile);
}

function isRuleApplicable(path: string, directory: string, accessedPaths: string[]): boolean {
  const patterns = statSync(path).size > MAX_FILE_BYTES ? [] : parseRulePatterns(readText(path));
  if (patterns.length === 0) return true;
  const matcher = ignore().add(patterns);
  return accessedPaths
    .map((each) => relative(directory, each))
    .some((name) => ignore.isPathValid(name) && matcher.ignores(name));
}

/** `paths` is a list or a comma-separated string. An unquoted `*.ts` is common there, and is not valid YAML. */
function parseRulePatterns(text: string): string[] {
  const value = /^paths:(.*(?:\n[ \t-].*)*)/m.exec(FRONT_MATTER.exec(text)?.[1] ?? '')?.[1] ?? '';
  const items = value.replace(/(^|\s)#.*/g, '').match(/(?:\{[^{}\n]*\}|[^,\n])+/g) ?? [];
  return items
    .map((item) => item.trim().replace(/^(- +|\[)? *["']?(\.\/)?|["']? *\]?$/g, ''))
    .filter(Boolean)
    .flatMap(expandBraces);
}

function expandBraces(pattern: string): string[] {
  let patterns = [''];
  for (const [index, part] of pattern.split(/\{([^{}]*)\}/).entries()) {
    const alternatives = index % 2 === 0 ? [part] : part.split(',');
    patterns = patterns.flatMap((start) => alternatives.map((each) => start + each.trim())).slice(0, MAX_PATTERN_COUNT);
  }
  return patterns;
}
