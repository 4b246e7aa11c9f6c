import type { Key } from 'node:readline';
import {
  DEFAULT_PRESET,
  maskText,
  nextPreset,
  PERSONA_TIERS,
  type PersonaTier,
  presetsOf,
  type Resolution,
} from '@agentworkforce/workload-router';
import type { LastChoice } from '@agentworkforce/workload-router/last-choice';
import fuzzysort from 'fuzzysort';
import { SLASH_COMMANDS } from './slash-commands.js';

/** One line of the list: a persona, a slash command, or an offer to get personas. */
export interface Row {
  name: string;
  description: string;
  resolution?: Resolution;
  /** The command line that accepts an offer. */
  offer?: string[];
}

export interface Picker {
  /** Offers, then the personas of the cycle in its order, then the others, with the built-in ones last. */
  all: Row[];
  cycle: string[];
  query: string;
  rows: Row[];
  /** The highlighted row. */
  index: number;
  /** The persona that was highlighted last, which a slash command acts on. */
  active?: Resolution;
  /** Absent while the tier is the one that a launch would choose. */
  tier?: PersonaTier;
  preset: string;
  notice: string;
}

export type Outcome =
  { launch: Omit<LastChoice, 'project'> } | { command: string[] } | { offer: string[] } | { exit: number };

export function createPicker(
  resolutions: Resolution[],
  offers: Row[],
  cycle: string[],
  last?: Partial<LastChoice>,
): Picker {
  const personas = resolutions.map(
    (resolution): Row => ({
      name: resolution.persona.id,
      description: maskText(resolution.persona.description),
      resolution,
    }),
  );
  const inCycle = cycle.flatMap((id) => personas.find(({ name }) => name === id) ?? []);
  const own = personas.filter(({ resolution }) => resolution?.source !== 'library');
  const all = [...offers, ...new Set([...inCycle, ...own, ...personas])];
  const picker: Picker = {
    all,
    cycle: inCycle.map(({ name }) => name),
    query: '',
    rows: all,
    index: 0,
    preset: DEFAULT_PRESET,
    notice: '',
  };
  highlight(
    picker,
    offers.length > 0
      ? 0
      : Math.max(
          0,
          all.findIndex(({ name }) => name === last?.persona),
        ),
  );
  if (picker.active && picker.active.persona.id === last?.persona) {
    picker.tier = last.tier;
    picker.preset = presetsOf(picker.active.persona).find(({ name }) => name === last.preset)?.name ?? DEFAULT_PRESET;
  }
  return picker;
}

/** Changes the picker as a key asks, or returns what ends it. */
export function press(picker: Picker, { name, ctrl, meta, sequence = '' }: Key): Outcome | undefined {
  const key = ctrl ? `ctrl+${name}` : name;
  const steps: Record<string, number> = { up: -1, 'ctrl+p': -1, down: 1, 'ctrl+n': 1, pageup: -10, pagedown: 10 };
  const step = steps[key ?? ''];
  picker.notice = '';
  if (key === 'ctrl+c') return { exit: 130 };
  if ((key === 'escape' || key === 'ctrl+d') && !picker.query) return { exit: 0 };
  if (key === 'return' || key === 'enter') return accept(picker);

  if (step) highlight(picker, Math.max(0, Math.min(picker.rows.length - 1, picker.index + step)));
  else if (key === 'left' || key === 'right') stepTier(picker, key === 'left' ? -1 : 1);
  else if (key === 'ctrl+t') stepPreset(picker);
  else if (key === 'escape' || key === 'ctrl+u') search(picker, '');
  else if (key === 'backspace') search(picker, [...picker.query].slice(0, -1).join(''));
  else if (key === 'tab' && isCommand(picker) && !picker.query.includes(' '))
    search(picker, `${picker.rows[picker.index]?.name ?? picker.query} `);
  else if (!ctrl && !meta && sequence >= ' ') search(picker, picker.query + sequence);
  return undefined;
}

export function isCommand({ query }: Picker): boolean {
  return query.startsWith('/');
}

function accept(picker: Picker): Outcome | undefined {
  const row = picker.rows[picker.index];
  if (!row) return undefined;
  if (row.offer) return { offer: row.offer };
  if (!row.resolution) return { command: [row.name, ...wordsOf(picker.query).slice(1)] };
  const preset = picker.preset === DEFAULT_PRESET ? undefined : picker.preset;
  return { launch: { persona: row.name, tier: picker.tier, preset } };
}

function search(picker: Picker, query: string): void {
  picker.query = query;
  if (isCommand(picker)) {
    const commands = Object.entries(SLASH_COMMANDS).map(([name, { summary }]) => ({ name, description: summary }));
    picker.rows = matching(commands, query.split(' ')[0]?.slice(1) ?? '', false);
  } else {
    picker.rows = matching(picker.all, query.trim(), true);
  }
  const kept = query ? -1 : picker.rows.findIndex(({ resolution }) => resolution && resolution === picker.active);
  highlight(picker, Math.max(0, kept));
}

/** Names match fuzzily and come first. A description is long enough to match anything that way, so it needs the words. */
function matching(rows: Row[], query: string, inDescriptions: boolean): Row[] {
  if (!query) return rows;
  const byName = fuzzysort.go(query, rows, { key: 'name', limit: 0, threshold: 0 }).map(({ obj }) => obj);
  const words = query.toLowerCase().split(/\s+/);
  const byWords = (inDescriptions ? rows : []).filter(({ name, description, resolution }) => {
    const text = [name, description, resolution?.persona.intent, resolution?.persona.tags].join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  });
  return [...new Set([...byName, ...byWords])];
}

function highlight(picker: Picker, index: number): void {
  picker.index = index;
  const resolution = picker.rows[index]?.resolution;
  if (!resolution || resolution === picker.active) return;
  picker.active = resolution;
  picker.tier = undefined;
  picker.preset = DEFAULT_PRESET;
}

function stepTier(picker: Picker, step: number): void {
  if (!picker.active) return;
  const current = PERSONA_TIERS.indexOf(picker.tier ?? picker.active.selection.tier);
  picker.tier = PERSONA_TIERS.at((current + step) % PERSONA_TIERS.length);
}

/** Once a persona of the cycle has been through its presets, the next persona of the cycle follows. */
function stepPreset(picker: Picker): void {
  if (!picker.active) return;
  picker.preset = nextPreset(picker.active.persona, picker.preset);
  const place = picker.cycle.indexOf(picker.active.persona.id);
  if (picker.preset !== DEFAULT_PRESET || place < 0) return;
  const next = picker.cycle[(place + 1) % picker.cycle.length];
  search(picker, '');
  highlight(
    picker,
    picker.rows.findIndex(({ name }) => name === next),
  );
}

/** Quotes keep a path with spaces together. */
function wordsOf(line: string): string[] {
  return [...line.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(([word, double, single]) => double ?? single ?? word);
}
