import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type Diagnostic, isInside, type Locations, WorkforceError } from '@agentworkforce/workload-router';
import type { Draft, Source } from '../draft.js';
import { AGENT_FILE, agentsIn } from './read-file.js';

/** Where the harnesses look for a project's agents. Markdown comes first, since it includes what the config adds. */
const NATIVE_PLACES = [
  '.claude/agents',
  '.opencode/agent',
  '.opencode/agents',
  '.opencode/mode',
  '.opencode/modes',
  'opencode.json',
  'opencode.jsonc',
  '.opencode/opencode.json',
  '.opencode/opencode.jsonc',
  '.codex/config.toml',
  '.codex/agents',
  'SOUL.md',
];
const NO_AGENTS_INSIDE =
  /^(node_modules|__assets|__MACOSX|skills?|commands?|\.(?!claude$|opencode$|codex$|agentworkforce$).*)$/;
const MAX_ENTRIES = 50_000;

export interface Found {
  drafts: Draft[];
  /** Markdown files that are not agents. */
  skipped: { path: string; reason: string }[];
  problems: Diagnostic[];
}

/** The agents that the project keeps for Claude Code, OpenCode, Codex and OpenClaw. */
export function findNativeAgents(locations: Locations): Found {
  const roots = [...new Set([locations.cwd, locations.projectRoot, locations.checkoutRoot])];
  const places = roots
    .flatMap((root) => NATIVE_PLACES.map((place) => join(root, place)))
    .filter((path) => existsSync(path));
  return readAll(
    places.flatMap(filesUnder).map((path) => ({ path, root: rootOf(path, locations), locations })),
    false,
  );
}

/** The agents in a file or a folder. `archive` is the folder that an unpacked zip's files may not leave. */
export function findAgents(path: string, locations: Locations, archive?: string): Found {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
  const sources = (isFolder ? filesUnder(path) : [path]).map((file): Source => {
    const root = rootOf(file, locations, isFolder ? path : undefined);
    return { path: file, root: archive && !isInside(root, archive) ? archive : root, locations };
  });
  return readAll(sources, !isFolder);
}

/** Runs a step on one file, and turns its failure into that file's problems. */
export function attempt<T>(path: string, problems: Diagnostic[], step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    if (error instanceof WorkforceError)
      problems.push(...error.diagnostics.map((problem) => ({ file: path, ...problem })));
    else if ((error as NodeJS.ErrnoException).syscall)
      problems.push({ severity: 'error', message: (error as Error).message, file: path });
    else throw error;
    return undefined;
  }
}

function readAll(sources: Source[], isNamed: boolean): Found {
  const found: Found = { drafts: [], skipped: [], problems: [] };
  const byId = new Map<string, Draft[]>();
  for (const source of sources) {
    const { path } = source;
    const readers = attempt(path, found.problems, () => agentsIn(source, isNamed));
    if (readers?.length === 0 && isNamed) {
      const hint = 'It reads Claude Code, OpenCode and Codex agents, CleverAgents, OpenPersona, SOUL.md and personas.';
      found.problems.push({
        severity: 'error',
        message: 'the file holds no agent, or only ones that are turned off',
        file: path,
        hint,
      });
    } else if (readers?.length === 0 && /\.md$/i.test(path)) {
      found.skipped.push({ path, reason: 'not an agent' });
    }
    for (const read of readers ?? []) {
      const draft = attempt(path, found.problems, read);
      if (!draft) continue;
      const namesakes = byId.get(draft.persona.id) ?? [];
      if (namesakes.some((other) => repeats(draft, other))) continue;
      byId.set(draft.persona.id, [...namesakes, draft]);
      found.drafts.push(draft);
    }
  }
  return found;
}

/** A Codex role is reached through its config and by itself. An OpenCode agent's Markdown includes its config. */
function repeats(draft: Draft, earlier: Draft): boolean {
  const isIncluded = earlier.path.includes('opencode/') && /opencode\.jsonc?$/.test(draft.path);
  return draft.path === earlier.path || (isIncluded && draft.reach[0] === earlier.reach[0]);
}

/** A pack stands for one persona, whatever else it holds. */
function filesUnder(start: string): string[] {
  const entered = new Set<string>();
  let entries = 0;
  const walk = (path: string): string[] => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (++entries > MAX_ENTRIES)
      throw new WorkforceError('too-large', `${start} holds more than ${MAX_ENTRIES} files`, {
        hint: 'Name the folder that holds the agents.',
      });
    if (!stats?.isDirectory()) return AGENT_FILE.test(path) && !basename(path).startsWith('.') ? [path] : [];
    const real = realpathSync(path);
    if (entered.has(real) || (path !== start && NO_AGENTS_INSIDE.test(basename(path)))) return [];
    entered.add(real);
    const pack = ['persona.json', 'soul/persona.json', 'SOUL.md']
      .map((name) => join(path, name))
      .find((file) => existsSync(file));
    const names = readdirSync(path).sort();
    const holdsMore = names.some((name) => /^\.(claude|opencode|codex)$|^agents?$/.test(name));
    return pack && !holdsMore ? [pack] : names.flatMap((name) => walk(join(path, name)));
  };
  return walk(start);
}

/** The project that an agent belongs to: the folder above its harness's, else the folder that was named or that it is in. */
function rootOf(path: string, { checkoutRoot }: Locations, named?: string): string {
  const above =
    /^(.*)\/\.(?:claude|opencode|codex|agentworkforce)\//.exec(path)?.[1] ??
    /^(.*\/opencode)\/(?:agents?|modes?)\//.exec(path)?.[1];
  const isOwn = /\.(jsonc?|ya?ml)$/i.test(path) && isInside(path, checkoutRoot) && !/opencode\.jsonc?$/.test(path);
  const folder = above ?? (isOwn ? checkoutRoot : (named ?? dirname(path).replace(/\/(agents?|personas|soul)$/, '')));
  return existsSync(folder) ? realpathSync(folder) : folder;
}
