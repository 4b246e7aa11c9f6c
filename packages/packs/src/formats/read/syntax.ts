import { existsSync, realpathSync } from 'node:fs';
import { basename, extname } from 'node:path';
import {
  type Diagnostic,
  isInside,
  parseDataFile,
  readTextFile,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { parse, TomlError } from 'smol-toml';
import { isTable } from '../draft.js';

const FRONT_MATTER = /^\s*---[ \t]*\n(?:([\s\S]*?)\n)??---[ \t]*(?:\n|$)/;
const KEY = /^([a-z][\w-]*):(?=\s|$)/;
/** Keys whose value is prose. It may run over lines that are not indented. */
const PROSE = ['description', 'whenToUse', 'initialPrompt'];
const MAX_LOOSE_LINES = 5000;

/** A file's text, with LF line endings. */
export function readSourceText(path: string): string {
  try {
    // A project's link could otherwise make a prompt of a key or a `.env`.
    if (extname(realpathSync.native(path)).toLowerCase() !== extname(path).toLowerCase())
      throw new Error('it is a link to another kind of file');
    return readTextFile(path).replace(/\r\n?/g, '\n');
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw fileError({ message: isMissing ? 'no such file' : (error as Error).message, file: path });
  }
}

/** The text of a prompt that a file names. Undefined unless it is a text or Markdown file in one of the folders. */
export function readPrompt(path: string, reach: string[]): string | undefined {
  const real = existsSync(path) ? realpathSync.native(path) : '';
  const isAllowed = /\.(md|markdown|txt|prompt)$/i.test(real) && reach.some((folder) => isInside(real, folder));
  return isAllowed ? readSourceText(real).trim() : undefined;
}

/** A JSON, YAML or TOML file. */
export function readData(path: string): unknown {
  const text = readSourceText(path);
  if (/\.toml$/i.test(path)) return parseToml(path, text);
  const { parsed, problems } = parseDataFile(path, text, isAnything);
  if (problems[0]) throw fileError(problems[0]);
  return parsed;
}

/** `data` is absent when the file has no front matter. */
export function readMarkdown(path: string): { data?: Record<string, unknown>; body: string } {
  const text = readSourceText(path);
  const [whole, head = ''] = FRONT_MATTER.exec(text) ?? [];
  if (whole === undefined) {
    if (/^\s*---[ \t]*\n[\w-]+:/.test(text))
      throw fileError({ message: 'the front matter has no closing ---', file: path, line: 1 });
    return { body: text.trim() };
  }
  const body = text.slice(whole.length).trim();
  if (!/^[ \t]*[^\s#]/m.test(head)) return { data: {}, body };
  const { parsed, problems } = parseYaml(head);
  const data = isTable(parsed) ? parsed : parseLoosely(head);
  if (data) return { data, body };
  const { message = 'it must hold keys with values', line = 0, column } = problems[0] ?? {};
  throw fileError({ message: `cannot read the front matter: ${message}`, file: path, line: line + 1, column });
}

export function nameOfFile(path: string): string {
  return basename(path).replace(/(\.config|\.agent)?\.\w+$/, '');
}

export function fileError(problem: Omit<Diagnostic, 'severity'>): WorkforceError {
  return new WorkforceError('invalid-agent', `cannot read ${problem.file}`, {
    problems: [{ ...problem, severity: 'error' }],
  });
}

/** Harnesses accept front matter that is not YAML. Each key is read alone, and a value that is not YAML is text. */
function parseLoosely(head: string): Record<string, unknown> | undefined {
  const data: Record<string, unknown> = {};
  const lines = head.split('\n');
  if (lines.length > MAX_LOOSE_LINES) return undefined;
  for (const { key, text } of blocksOf(lines)) {
    const { parsed } = parseYaml(text);
    const written = text.slice(key.length + 1).trim();
    const isWhole = isTable(parsed) && Object.keys(parsed).length === 1;
    const isText = PROSE.includes(key) || (/^[^\n[{"']+$/.test(written) && !/^\S+:\s*\n/.test(text));
    if (!key || Object.hasOwn(data, key) || !(isWhole || isText)) return undefined;
    data[key] = isWhole ? parsed[key] : written;
  }
  return data;
}

function blocksOf(lines: string[]): { key: string; text: string }[] {
  const blocks: { key: string; text: string }[] = [];
  const lastClosing = lines.findLastIndex((line) => line.includes('</example>'));
  let isInExample = false;
  for (const [index, line] of lines.entries()) {
    const key = KEY.exec(line)?.[1];
    const last = blocks.at(-1);
    const isDialogue = PROSE.includes(last?.key ?? '') && (isInExample || key === 'user' || key === 'assistant');
    if (key && !isDialogue) blocks.push({ key, text: line });
    else if (last) last.text += `\n${line}`;
    else if (!/^\s*(#|$)/.test(line)) blocks.push({ key: '', text: line });
    const [opens, closes] = [line.lastIndexOf('<example>'), line.lastIndexOf('</example>')];
    if (opens !== closes) isInExample = opens > closes && index < lastClosing;
  }
  return blocks;
}

function parseYaml(text: string): { parsed?: unknown; problems: Diagnostic[] } {
  return parseDataFile('front-matter.yaml', `${text}\n`, isAnything);
}

function parseToml(path: string, text: string): unknown {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the file, which may hold a secret.
    throw fileError({
      message: error.message.split('\n')[0] ?? '',
      file: path,
      line: error.line,
      column: error.column,
    });
  }
}

function isAnything(_: unknown): _ is unknown {
  return true;
}
