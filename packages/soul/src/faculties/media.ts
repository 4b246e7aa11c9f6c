import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Env, WorkforceError } from '@agentworkforce/workload-router';
import type { SoulPersona } from '../soul-persona.js';
import { listStoreViews } from '../storage/stores.js';
import { detectMediaFormat, type MediaKind } from './media-types.js';
import { formatExcerpt, ServiceError } from './request.js';
import type { Service } from './service.js';

export interface MediaOptions {
  /** A folder that the agent can read, with no link in its path. It need not exist. */
  agentFolder: string;
  /** For a faculty's `command`. */
  commandEnv: Env;
  onMedia?(path: string): void;
  /** Told how many files the end of the launch waits for. */
  onWait?(count: number): void;
  /** How long a call waits before it answers that the file is under way. */
  waitTimeoutMs?: number;
}

type MediaOutcome = { path: string; yourCopy?: string } | { error: string };

/** Makes one launch's audio and images. */
export interface MediaGenerator {
  generate(service: Service, kind: MediaKind, produce: () => Promise<Buffer>): Promise<object>;
  /** The outcomes that no call has told yet. */
  waitForJobs(): Promise<object>;
  /** The user's path of a file that this launch made, by either of its paths. */
  findPath(path: string): string | undefined;
  /** What is under way has been paid for, so the launch waits for it. */
  finish(): Promise<void>;
}

/** Codex stops waiting for a call after 30 seconds. */
const WAIT_TIMEOUT_MS = 25_000;
const IN_PROGRESS_MESSAGE = 'It is still being made. Call media_wait, and do not ask for it again.';

export function createMediaGenerator(persona: SoulPersona, options: MediaOptions): MediaGenerator {
  const { waitTimeoutMs = WAIT_TIMEOUT_MS } = options;
  const counts = new Map<string, number>();
  const generatedPaths = new Map<string, string>();
  /** The jobs that no call has told of. One that has ended has its outcome. */
  const unreportedJobs = new Map<Promise<MediaOutcome>, MediaOutcome | undefined>();

  async function produceFile(service: Service, kind: MediaKind, produce: () => Promise<Buffer>): Promise<MediaOutcome> {
    const bytes = await produce();
    const format = detectMediaFormat(bytes, kind);
    if (!format) throw new ServiceError(service, `sent no ${kind}, but: ${formatExcerpt(service, bytes)}`);
    const { name, command } = service.faculty;
    const time = new Date().toISOString().replace(/[-:]|\..*/g, '');
    const file = `${time}-${name}-${randomBytes(3).toString('hex')}.${format}`;
    const path = join(getMediaDirectory(persona), file);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, bytes, { mode: 0o600 });
    const yourCopy = copyForAgent(options.agentFolder, file, bytes);
    generatedPaths.set(path, path).set(yourCopy ?? path, path);
    options.onMedia?.(path);
    if (command) startPlayer(command, path, persona, options.commandEnv);
    return { path, yourCopy };
  }

  return {
    async generate(service, kind, produce) {
      const { name, maxPerLaunch = name === 'voice' ? 50 : 10 } = service.faculty;
      const count = (counts.get(name) ?? 0) + 1;
      if (count > maxPerLaunch) {
        throw new WorkforceError('limit-reached', `${name} has reached its maxPerLaunch of ${maxPerLaunch}`);
      }
      counts.set(name, count);
      const job = produceFile(service, kind, produce).catch(({ message, status }: ServiceError) => {
        // A request that was turned down costs nothing.
        if (status && status < 500) counts.set(name, (counts.get(name) ?? 1) - 1);
        return { error: message };
      });
      unreportedJobs.set(job, undefined);
      job.then((outcome) => unreportedJobs.has(job) && unreportedJobs.set(job, outcome));
      const outcome = await waitWithTimeout(waitTimeoutMs, job);
      if (!outcome) return { underWay: IN_PROGRESS_MESSAGE };
      unreportedJobs.delete(job);
      if ('error' in outcome) throw new WorkforceError('service-failed', outcome.error);
      return outcome;
    },
    async waitForJobs() {
      await waitWithTimeout(waitTimeoutMs, Promise.all(unreportedJobs.keys()));
      const completedJobs = [...unreportedJobs].filter(([, outcome]) => outcome);
      for (const [job] of completedJobs) unreportedJobs.delete(job);
      return {
        media: completedJobs.map(([, outcome]) => outcome),
        ...(unreportedJobs.size > 0 && { underWay: IN_PROGRESS_MESSAGE }),
      };
    },
    findPath: (path) => generatedPaths.get(path),
    async finish() {
      const pendingCount = [...unreportedJobs.values()].filter((outcome) => !outcome).length;
      if (pendingCount > 0) options.onWait?.(pendingCount);
      for (const outcome of await Promise.all(unreportedJobs.keys())) {
        if ('error' in outcome) persona.warn({ severity: 'warning', message: outcome.error });
      }
    },
  };
}

/** The files that the persona has made, oldest first. */
export function listMedia(persona: SoulPersona): string[] {
  return listStoreViews(persona)
    .reverse()
    .map(getMediaDirectory)
    .flatMap((directory) =>
      (existsSync(directory) ? readdirSync(directory).sort() : []).map((name) => join(directory, name)),
    );
}

function getMediaDirectory(persona: SoulPersona): string {
  return join(persona.folder, 'media');
}

/** The agent can write around this folder, so a link on the way to it could lead the launcher anywhere. */
function copyForAgent(directory: string, file: string, bytes: Buffer): string | undefined {
  try {
    for (const pathPrefix of [dirname(directory), directory]) {
      if (!existsSync(pathPrefix)) mkdirSync(pathPrefix, { mode: 0o700 });
      if (realpathSync(pathPrefix) !== pathPrefix) return undefined;
    }
    writeFileSync(join(directory, file), bytes, { flag: 'wx', mode: 0o600 });
    return join(directory, file);
  } catch {
    // The user's file is saved. After the harness has ended, there is nobody to read a copy.
    return undefined;
  }
}

/** The player may outlive the launch. It starts outside the project, whose files the agent can change. */
function startPlayer([executable = '', ...args]: string[], path: string, { warn }: SoulPersona, env: Env): void {
  const warnFailure = (reason: string): void =>
    warn({ severity: 'warning', message: `${executable} ${reason}`, file: path });
  spawn(executable, [...args, path], { cwd: dirname(path), env, stdio: 'ignore', detached: true })
    .on('error', ({ message }) => warnFailure(`did not start: ${message}`))
    .on('exit', (code) => code && warnFailure(`exited with ${code}`))
    .unref();
}

function waitWithTimeout<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, undefined);
    work.then(resolve).finally(() => clearTimeout(timer));
  });
}
