import { appendFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { hasCode, SandboxError } from '../errors.js';
import { readTextOrEmpty, withParentDirectory, writeFileAtomic } from './files.js';
import { fsyncPath, scheduleFsync } from './fsync.js';

const VERSION = 1;

export function readStored<T>(file: string): T | undefined {
  return readLog<T>(file)[0];
}

export function writeStored(file: string, value: object): void {
  writeFileAtomic(file, serializeLine(value));
}

/** Writes a file that recovery needs. The previous version is replaced only once the new one is on disk. */
export function writeDurable(file: string, value: object): void {
  const content = serializeLine(value);
  const previousContent = readTextOrEmpty(file);
  if (content !== previousContent) writeFileAtomic(file, content, previousContent === '' ? undefined : fsyncPath);
  scheduleFsync(file);
}

/** Returns undefined if `read` meets a newer format version, so that one such file blocks nothing else. */
export function skipNewerFormat<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (hasCode(error, 'unknown-format')) return undefined;
    throw error;
  }
}

/** Reads a file whose content can be computed again. */
export function readCache<T>(file: string): T | undefined {
  return skipNewerFormat(() => readStored<T>(file));
}

/** Reads a JSON Lines file. A line truncated by a crash or a full disk is skipped: its write never took effect. */
export function readLog<T>(file: string): T[] {
  return readTextOrEmpty(file)
    .split('\n')
    .flatMap((line) => {
      const parsed = parseLine(line);
      if (!parsed) return [];
      const { version, ...value } = parsed;
      if (version === VERSION) return [value as T];
      throw new SandboxError('unknown-format', `${file} has format version ${inspect(version)}, not ${VERSION}`, {
        hint: 'Use the version of agentworkforce that wrote it.',
      });
    });
}

export function appendLog(file: string, value: object): void {
  withParentDirectory(file, () => appendFileSync(file, `\n${serializeLine(value)}`));
  scheduleFsync(file);
}

function serializeLine(value: object): string {
  return `${JSON.stringify({ version: VERSION, ...value })}\n`;
}

function parseLine(line: string): { version: unknown } | undefined {
  try {
    return line.startsWith('{') ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}
