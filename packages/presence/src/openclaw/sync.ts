import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { applyChanges, type Note } from '@agentworkforce/packs';
import { skillPack } from '@agentworkforce/packs/formats/write/skill-pack';
import { type SoulPersona, withLock } from '@agentworkforce/soul';
import { readDataFile } from '@agentworkforce/workload-router';
import writeFileAtomic from 'write-file-atomic';
import type { PersonaLookup } from '../find-persona.js';
import type { SwitchOptions } from '../switch/switch.js';
import { replaceBlocks } from './blocks.js';
import { Json5Text } from './json5-text.js';
import { findOpenClaw, findOpenClawAgent } from './locate.js';
import { type AppliedSetting, buildHeartbeatSettings, buildSkillSettings, replaceSettings } from './settings.js';
import { readUserFile } from './user-file.js';

interface FileRewrite {
  path: string;
  before?: string;
  after: string;
}

const DEFAULT_MAX_CHARACTERS = 20_000;

/** Applies the persona to OpenClaw's agent. All rewrites are computed in memory before the first file is written. */
export async function syncOpenClaw(
  { persona, resolution, locations }: PersonaLookup,
  handoff: string,
  options: SwitchOptions,
): Promise<{ files: string[]; notes: Note[] }> {
  const home = findOpenClaw(locations, options.env ?? process.env);
  if (!options.dryRun && resolution.chain.some(({ source }) => source === 'cwd')) {
    const { consentFor, obtainConsent } = await import('@agentworkforce/session');
    await obtainConsent(consentFor(resolution, locations), options.trust, locations.home);
  }
  const packNotes: Note[] = [];
  const pack = skillPack(resolution, persona, packNotes);
  // OpenClaw reads neither `env` nor `mcpServers` from the pack, so notes about their redacted secrets do not apply.
  const notes = packNotes.filter(({ field }) => !/^(env|mcpServers)\./.test(field));

  const planRewrites = (): { rewrites: FileRewrite[]; skills: string } => {
    const before = readUserFile(home.config);
    const config = new Json5Text(home.config, before ?? '{}\n');
    const { workspace, heartbeat } = findOpenClawAgent(config, home, options.openclawAgent);
    const directory = join(
      locations.home,
      'openclaw',
      createHash('sha256').update(`${home.config}\0${workspace}`).digest('hex').slice(0, 12),
    );
    const [skills, record] = [join(directory, 'skills'), join(directory, 'written.json')];
    const requested = [...buildHeartbeatSettings(persona, heartbeat, notes), ...buildSkillSettings(persona, pack.name)];
    const previous = readAppliedSettings(record);
    // Read each key before editing, so that an error has the line and column of the unmodified file.
    for (const { field } of [...previous, ...requested]) config.source(field);
    addSkillDirectory(config, skills);
    const settings = replaceSettings(config, previous, requested);
    const soul = planBlockRewrite(join(workspace, 'SOUL.md'), { SOUL: pack.injection, HANDOFF: handoff });
    const limit = Number(config.value(['agents', 'defaults', 'bootstrapMaxChars']) ?? DEFAULT_MAX_CHARACTERS);
    if (soul.after.length > limit)
      notes.push({
        field: 'SOUL.md',
        message: `OpenClaw truncates it to ${limit} characters: raise agents.defaults.bootstrapMaxChars`,
      });
    const rewrites = [
      soul,
      planBlockRewrite(join(workspace, 'IDENTITY.md'), { IDENTITY: formatIdentity(persona, pack.title) }),
      { path: home.config, before, after: config.text },
      { path: record, before: readUserFile(record), after: `${JSON.stringify({ version: 1, settings }, null, 2)}\n` },
    ];
    return { rewrites, skills };
  };
  const buildReport = (rewrites: FileRewrite[]): { files: string[]; notes: Note[] } => ({
    files: rewrites.slice(0, -1).flatMap(({ path, before, after }) => (before === after ? [] : path)),
    notes,
  });
  if (options.dryRun) return buildReport(planRewrites().rewrites);
  return withLock(locations.home, join(locations.home, 'openclaw'), () => {
    const { rewrites, skills } = planRewrites();
    applyRewrites(rewrites);
    rmSync(skills, { recursive: true, force: true });
    applyChanges(join(skills, pack.name), pack.files);
    return buildReport(rewrites);
  });
}

function planBlockRewrite(path: string, blocks: Record<string, string>): FileRewrite {
  const before = readUserFile(path);
  return { path, before, after: replaceBlocks(path, before ?? '', blocks) };
}

/** OpenClaw reads `- Label: value` lines, and the last of a label wins. */
function formatIdentity({ soul, icon }: SoulPersona, name: string): string {
  const { creature, vibe = soul?.character?.vibe, emoji = icon } = soul?.aesthetic ?? {};
  return Object.entries({ Name: name, Creature: creature, Vibe: vibe, Emoji: emoji })
    .flatMap(([label, value]) => (value ? `- **${label}:** ${value.replace(/\s+/g, ' ')}` : []))
    .join('\n');
}

/** OpenClaw sets a skill's environment variables only if it can load the skill. */
function addSkillDirectory(config: Json5Text, directory: string): void {
  const field = ['skills', 'load', 'extraDirs'];
  if (config.value(field) === undefined) config.set(field, '[]');
  if (![config.value(field)].flat().includes(directory)) config.append(field, JSON.stringify(directory));
}

/** If the record is missing or invalid, values from an earlier switch are treated as the user's. */
function readAppliedSettings(path: string): AppliedSetting[] {
  const isRecord = (data: unknown): data is { settings: AppliedSetting[] } => {
    const { version, settings } = (data ?? {}) as { version?: unknown; settings?: unknown };
    return version === 1 && Array.isArray(settings) && settings.every((each) => Array.isArray(each?.field));
  };
  return existsSync(path) ? (readDataFile(path, isRecord).value?.settings ?? []) : [];
}

/** Preserves file modes and symlinks. If a write fails, the earlier writes are rolled back. */
function applyRewrites([first, ...rest]: FileRewrite[]): void {
  if (!first) return;
  const { path, before, after } = first;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  if (after !== before) writeFileAtomic.sync(path, after, before === undefined ? { mode: 0o600 } : {});
  try {
    applyRewrites(rest);
  } catch (error) {
    if (before === undefined) rmSync(path);
    else if (after !== before) writeFileAtomic.sync(path, before);
    throw error;
  }
}
