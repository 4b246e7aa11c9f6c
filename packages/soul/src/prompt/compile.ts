import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Env, findBreaches, readDataFile } from '@agentworkforce/workload-router';
import { findCircadianPhase, toLocalTime } from '../rhythm/clock.js';
import { hasMemory, hasState, readMarkdownField, type SoulPersona } from '../soul-persona.js';
import { readState } from '../state/state.js';
import type { PendingCommand } from '../state/state-file.js';
import { findInheritedFile } from '../storage/stores.js';
import { listToolNames, type ToolName } from '../tool-names.js';
import { describeBody, describeCharacter } from './character.js';
import { buildConstitution } from './constitution.js';
import {
  describeCommands,
  describeEvolution,
  describeMemories,
  describeOffset,
  describeState,
  getPromptCommands,
  selectPromptMemories,
} from './growth.js';
import { formatField, formatSection, joinParagraphs } from './lines.js';

export interface PromptOptions {
  /** Environment in which declared credentials are looked up. */
  env: Env;
  /** The initial prompt. Relevant memories rank first. */
  topic?: string;
  /** The persona tools available to the run. Defaults to all. */
  tools?: ToolName[];
  now?: Date;
}

export interface SoulPrompt {
  /** Precedes the persona's `systemPrompt`. */
  text: string;
  /** The identity section, which is re-injected on drift. */
  identity: string;
  /** The pending commands included in `text`. */
  commands: PendingCommand[];
  /** True if `rebuildMemoryIndexes` would speed up the next compilation. */
  needsIndex?: boolean;
}

const MAX_NUDGE_CHARACTERS = 2000;

/** Compiles the persona's fields, state and memories into a prompt. Read-only. */
export async function compilePrompt(persona: SoulPersona, options: PromptOptions): Promise<SoulPrompt> {
  const { env, topic, tools = listToolNames(persona), now = new Date() } = options;
  const { soul, evolution, drift } = persona;
  const state = hasState(persona) ? readState(persona) : undefined;
  const commands = state && tools.includes('commands_done') ? getPromptCommands(state) : [];
  const memorySelection = hasMemory(persona) ? selectPromptMemories(persona, topic) : undefined;
  const identity = joinParagraphs([
    describeCharacter(persona, await loadGuide(persona)),
    drift?.enabled && drift.personaPath && readMarkdownField(`file:${drift.personaPath}`),
  ]);
  const text = joinParagraphs([
    (soul ?? evolution) && buildConstitution(persona),
    identity,
    describeBody(persona, (variable) => Boolean(env[variable])),
    state && describeState(state, persona),
    describeEvolution(persona, tools),
    memorySelection && describeMemories(memorySelection, persona, tools),
    describeCommands(commands),
    describeTime(persona, now),
    describeNudge(persona),
  ]);
  return { text, identity, commands, needsIndex: memorySelection?.needsIndex };
}

/** Renders the externally written `personality-nudge.json` if `drift.personalityNudge` is set. */
export function describeNudge({ drift, userHome, warn }: SoulPersona): string {
  const path = join(userHome, '.openclaw/cognitive/personality-nudge.json');
  if (!drift?.enabled || !drift.personalityNudge || !existsSync(path)) return '';
  const isObject = (value: unknown): value is Record<string, unknown> => value?.constructor === Object;
  const { value, problems } = readDataFile(path, isObject);
  const parts = [value?.nudge ?? value?.text ?? value?.adjustments].flat();
  const text = parts
    .filter((part) => typeof part === 'string')
    .join('\n')
    .slice(0, MAX_NUDGE_CHARACTERS);
  const [violation] = findBreaches(text);
  if (text && !violation) return `## A nudge to your personality\n${text}`;
  const reason = violation
    ? `it tells the persona ${violation.demand}`
    : (problems[0]?.message ?? 'expected a nudge, text or adjustments field');
  warn({ severity: 'warning', message: `the personality nudge is ignored: ${reason}`, file: path });
  return '';
}

async function loadGuide(persona: SoulPersona): Promise<string> {
  if (!existsSync(findInheritedFile(persona, 'guide.json')))
    return readMarkdownField(persona.soul?.character?.behaviorGuide);
  return (await import('../guide.js')).getCurrentGuide(persona);
}

function describeTime({ rhythm }: SoulPersona, now: Date): string {
  if (!rhythm?.circadian && !rhythm?.heartbeat?.enabled) return '';
  const time = toLocalTime(now, rhythm.timezone);
  const phase = findCircadianPhase(rhythm, now);
  return formatSection('## The time of day', [
    `This conversation began at ${time.text}, the user's time.`,
    formatField('Your phase', phase?.label),
    formatField('At this hour be', describeOffset(phase?.verbosity_delta ?? 0, 1, 'briefer', 'fuller')),
    phase?.note,
  ]);
}
