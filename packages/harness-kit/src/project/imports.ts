import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, extname, relative, resolve } from 'node:path';
import { MAX_FILE_BYTES } from '@agentworkforce/workload-router';
import { isInside } from '../paths.js';
import { readText } from '../text-files.js';

/** Claude Code follows this many imports from an instruction file. */
const MAX_IMPORT_DEPTH = 4;
/** Fenced code, indented code, code spans and comments, in which `@` imports nothing. */
const CODE_OR_COMMENT =
  /^ {0,3}(`{3,}|~{3,})[\s\S]*?(?:^ {0,3}\1|$(?![\s\S]))|(?<=\n\n)(?:(?: {4}|\t)(?![ \t]*(?:[-*+]|\d+\.) ).*\n?)+|`[^`\n]*`|<!--[\s\S]*?(?:-->|$(?![\s\S]))/gm;
const IMPORT = /(?<=^|[\s*_])@((?:\\ |[^\s\\])+)/gm;
/** Files that usually hold credentials. A repository's text must not be able to send them to the model. */
const CREDENTIAL_FILE =
  /(^|\/)(\.git\/|\.env(?!.*\.(example|sample|template)$)[^/]*$|id_\w+$|\.n(et|pm)rc$)|\.(pem|key)$/i;

/** The state of one pass over instruction files. */
export interface ImportContext {
  /** The real path of the directory that imports may not leave. */
  root: string;
  /** Whether the rules keep a path, relative to `root`, from the agent. */
  isHidden(path: string): boolean;
  /** The real paths that have been included. */
  loadedPaths: Set<string>;
  /** Each file that was left out, with the reason. */
  problems: string[];
}

/** The text of an instruction file with its `@path` imports expanded. undefined when it is left out or already loaded. */
export function loadInstructionFile(path: string, context: ImportContext, depth = 0): string | undefined {
  const realPath = realpathSync(path);
  if (context.loadedPaths.has(realPath)) return undefined;
  context.loadedPaths.add(realPath);
  const reason = findExclusionReason(path, realPath, context);
  if (reason) {
    context.problems.push(`the project's ${relative(context.root, path)} is left out: ${reason}`);
    return undefined;
  }
  const text = readText(realPath);
  if (text.includes('\0')) return undefined;
  return depth < MAX_IMPORT_DEPTH ? expandImports(text, dirname(realPath), context, depth + 1) : text;
}

/** An import that is alone on its line is replaced. Any other stays, and the file follows the text. */
function expandImports(text: string, directory: string, context: ImportContext, depth: number): string {
  const prose = text.replace(CODE_OR_COMMENT, (code) => code.replace(/[^\n]/g, '\0'));
  const appended: string[] = [];
  const proseLines = prose.split('\n');
  const lines = text.split('\n').map((line, lineIndex) => {
    for (const [token, target = ''] of proseLines[lineIndex]?.matchAll(IMPORT) ?? []) {
      const path = resolveImport(target, directory, context);
      if (!path) continue;
      const contents = loadInstructionFile(path, context, depth)?.trim();
      if (line.trim() === token) return contents ?? '';
      if (contents) appended.push(formatSection(relative(context.root, path), contents));
    }
    return line;
  });
  return [lines.join('\n').trimEnd(), ...appended].join('\n\n');
}

export function formatSection(name: string, contents: string): string {
  return `Contents of ${name}:\n\n${contents.trim()}`;
}

function resolveImport(target: string, directory: string, context: ImportContext): string | undefined {
  const written = target.replace(/[#\0].*/, '').replaceAll('\\ ', ' ');
  if (written.startsWith('~/')) {
    context.problems.push(`the import @${written} is left out: it is outside the project`);
    return undefined;
  }
  return [written, /^.*[^.,;:!?)*_]/.exec(written.slice(0, 4096))?.[0] ?? '']
    .map((name) => resolve(directory, name))
    .find((path) => existsSync(path) && statSync(path).isFile());
}

function findExclusionReason(path: string, realPath: string, { root, isHidden }: ImportContext): string | undefined {
  const name = relative(root, realPath);
  const isLink = path !== realPath;
  const isReadable = isInside(root, realPath) && !isHidden(name) && !CREDENTIAL_FILE.test(name);
  if (isLink && !(isReadable && extname(path) === extname(realPath)))
    return 'it links to a file that is outside the project, hidden or not Markdown';
  if (!isReadable)
    return isInside(root, realPath)
      ? 'it is hidden, denied by a Read rule or named like a credential'
      : 'it is outside the project';
  return statSync(realPath).size > MAX_FILE_BYTES ? `it is larger than ${MAX_FILE_BYTES / 2 ** 20} MB` : undefined;
}
