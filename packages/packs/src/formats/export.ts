import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { filterTrustedAbilities, soulPersona } from '@agentworkforce/soul';
import {
  cachedSkill,
  type Env,
  expandPath,
  HARNESS_VALUES,
  type Harness,
  type Locations,
  loadCatalog,
  type PersonaSkill,
  type Place,
  type Resolution,
  type RoutingOptions,
  remoteSkills,
  resolveSelector,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { type FileTree, resolveInsideRoot, writeContent } from '../files/tree.js';
import { bundle, filesOf } from './assets.js';
import { type Note, note } from './draft.js';
import { pastFiles, pastInPack } from './state.js';
import { type Agent, leaveOutDistrusted, toAgent } from './write/agent.js';
import { writeClaude } from './write/claude.js';
import { writeCleverAgents } from './write/cleveragents.js';
import { writeCodex } from './write/codex.js';
import { flatten, writeYaml } from './write/flat.js';
import { writeOpencode, writeOpencodeConfig } from './write/opencode.js';

export const EXPORT_FORMATS = ['claude', 'opencode', 'codex', 'cleveragents', 'openpersona', 'zip', 'yaml'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface ExportOptions extends Place, Pick<RoutingOptions, 'tier' | 'profile' | 'preset'> {
  /** The file to write, or a skill pack's folder. Without it, a harness's format goes where that harness looks, skills included. */
  out?: string;
  /** Puts the persona's state and memories in a zip or a skill pack. */
  withState?: boolean;
  overwrite?: boolean;
}

export interface ExportPlan {
  path: string;
  content: Uint8Array;
  /** The files that go with it, by their absolute paths. */
  skillFiles: Map<string, { bytes: Uint8Array; executable?: boolean }>;
  /** The files that hold the persona's state or memories, by their absolute paths. */
  privateFiles: string[];
  /** Whatever the format cannot hold. */
  notes: Note[];
}

const NATIVE: Record<Harness, { file: string; skills: string; write(agent: Agent): string }> = {
  claude: { file: '.claude/agents/*.md', skills: '.claude/skills', write: writeClaude },
  opencode: { file: '.opencode/agents/*.md', skills: '.opencode/skills', write: writeOpencode },
  codex: { file: '.codex/agents/*.toml', skills: '.agents/skills', write: writeCodex },
};

/** Writes a persona in another format. If any file is in the way, it writes none. */
export async function exportPersona(
  selector: string,
  format: ExportFormat,
  options: ExportOptions = {},
): Promise<{ files: string[]; notes: Note[] }> {
  const { path, content, skillFiles, privateFiles, notes } = await planExport(selector, format, options);
  const files = [...skillFiles, [path, { bytes: content }] as const];
  for (const [place, { bytes }] of files) {
    const stats = lstatSync(place, { throwIfNoEntry: false });
    if (stats?.isDirectory())
      throw new WorkforceError('usage', `${place} is a folder`, { hint: 'Give --out the name of a file.' });
    if (stats && !options.overwrite && !(existsSync(place) && readFileSync(place).equals(bytes)))
      throw new WorkforceError('exists', `${place} exists`, {
        hint: 'Replace it with --overwrite, or name another file with --out.',
      });
  }
  for (const [place, file] of files)
    writeContent(place, { ...file, bytes: Buffer.from(file.bytes) }, { isPrivate: privateFiles.includes(place) });
  return { files: files.map(([place]) => place), notes };
}

/** What an export would write. It fetches the remote skills that it needs into the cache, and writes nothing else. */
export async function planExport(
  selector: string,
  format: ExportFormat,
  options: ExportOptions = {},
): Promise<ExportPlan> {
  if (options.withState && format !== 'zip' && format !== 'openpersona')
    throw new WorkforceError('usage', 'only a zip or a skill pack holds state');
  const catalog = loadCatalog(options);
  const { locations } = catalog;
  const harness = HARNESS_VALUES.find((name) => name === format);
  const resolution = resolveSelector(catalog, selector, { ...options, harness, survivalPolicy: false });
  const { merged } = resolution;
  const notes: Note[] = [];
  const skillsOnDisk = (skills: PersonaSkill[]): Promise<PersonaSkill[]> =>
    locateSkills(skills, resolution, locations, options.env ?? process.env);
  const target = (path: string): string => expandPath(options.out ?? path, locations.cwd, locations.userHome);
  const planOf = (path: string, content: Uint8Array | string, skillFiles: FileTree = new Map()): ExportPlan => ({
    path: target(path),
    privateFiles: options.withState ? [target(path)] : [],
    content: Buffer.from(content),
    skillFiles,
    notes,
  });

  if (format === 'yaml') return planOf(`${merged.id}.yaml`, writeYaml(merged, notes));
  if (format === 'cleveragents') return planOf(`${merged.id}.yaml`, writeCleverAgents(resolution, notes));
  const soul = soulPersona(resolution, locations);
  if (format === 'openpersona') {
    const { name, files } = (await import('./write/skill-pack.js')).skillPack(resolution, soul, notes);
    const past: FileTree = options.withState ? pastInPack(soul, notes) : new Map();
    for (const file of past) files.set(...file);
    if (/\.zip$/i.test(options.out ?? '')) return planOf(name, (await import('./zip.js')).zip(files));
    const privateFiles = [...past.keys()].map((path) => join(target(name), path));
    return { ...folderPlan(target(name), files, notes), privateFiles };
  }
  if (!harness) {
    const files = bundle(flatten({ ...merged, skills: await skillsOnDisk(merged.skills) }), notes);
    const manifest = { format: 'agentworkforce', version: 1, persona: merged.id };
    const archive: FileTree = new Map([
      ['manifest.json', { bytes: Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`) }],
      ...[...files].map(([path, content]) => [`personas/${path}`, content] as const),
      ...(options.withState ? pastFiles(soul, notes) : []),
    ]);
    return planOf(`${merged.id}.zip`, (await import('./zip.js')).zip(archive));
  }

  const { file, skills: folder, write } = NATIVE[harness];
  const { skills, distrusted } = filterTrustedAbilities({ ...merged, faculties: [] });
  leaveOutDistrusted({ notes }, distrusted);
  const names = skills.map(({ id }) => id.replace(/[^\w-]+/g, '-'));
  const skillFiles: FileTree = new Map();
  for (const [index, { path = '' }] of (options.out ? [] : await skillsOnDisk(skills)).entries()) {
    const place = join(folder, names[index] ?? '', /\.md$/i.test(path) ? 'SKILL.md' : '');
    for (const [name, content] of filesOf(path, place, notes))
      skillFiles.set(resolveInsideRoot(locations.projectRoot, name), content);
  }
  if (options.out && names.length > 0)
    note({ notes }, 'skills', `only named: with no --out, their files go to ${folder}`);
  const agent = toAgent(resolution, soul, harness, names, notes);
  const isConfig = harness === 'opencode' && /\.jsonc?$/i.test(options.out ?? '');
  const path = options.out ?? resolveInsideRoot(locations.projectRoot, file.replace('*', merged.id));
  return planOf(path, isConfig ? writeOpencodeConfig(agent) : write(agent), skillFiles);
}

/** A skill pack's folder, with `SKILL.md` as its main file. */
function folderPlan(folder: string, files: FileTree, notes: Note[]): Omit<ExportPlan, 'privateFiles'> {
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory())
    throw new WorkforceError('usage', `${folder} is a file`, {
      hint: 'Give --out a folder, or a name that ends in .zip.',
    });
  const entries = new Set([...files.keys()].map((path) => path.split('/')[0]));
  const others = (stats ? readdirSync(folder) : []).filter((name) => name !== '.git' && !entries.has(name));
  if (others.length > 0)
    note({ notes }, folder, `it also holds ${others.slice(0, 10).join(', ')}, which this export did not write`);
  const skillFiles: FileTree = new Map([...files].map(([path, content]) => [resolveInsideRoot(folder, path), content]));
  const path = join(folder, 'SKILL.md');
  const content = skillFiles.get(path)?.bytes ?? Buffer.alloc(0);
  skillFiles.delete(path);
  return { path, content, skillFiles, notes };
}

/** These skills of the persona's, each with a path: a remote one's is in the cache. */
async function locateSkills(
  skills: PersonaSkill[],
  resolution: Resolution,
  locations: Locations,
  env: Env,
): Promise<PersonaSkill[]> {
  const remote = remoteSkills(resolution, locations).map((skill) => ({
    ...skill,
    path: cachedSkill(locations.home, skill.locked),
  }));
  const missing = remote.filter(({ path, source }) => !path && skills.some((skill) => skill.source === source));
  const fetched =
    missing.length > 0
      ? await (await import('../skills/fetch-skills.js')).fetchSkills(missing, { locations, env })
      : [];
  return skills.map((skill) => ({
    ...skill,
    path: skill.path ?? [...fetched, ...remote].find(({ source }) => source === skill.source)?.path,
  }));
}
