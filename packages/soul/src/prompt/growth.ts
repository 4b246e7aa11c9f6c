import { type MemorySelection, selectMemories } from '../memory/memory-index.js';
import type { SoulPersona } from '../soul-persona.js';
import { getStyleRanges, getTraitName } from '../state/bounds.js';
import { readNarrative } from '../state/narrative.js';
import type { PendingCommand, SoulState } from '../state/state-file.js';
import type { ToolName } from '../tool-names.js';
import { collapseWhitespace, formatField, formatSection } from './lines.js';

const DEFAULT_MEMORY_BUDGET = 2000;
const MAX_PROMPT_COMMANDS = 10;

export function describeState(state: SoulState, persona: SoulPersona): string {
  const { relationship, mood, speakingStyleDrift: style } = state;
  const { stageBehaviors, boundaries } = persona.evolution?.instance ?? {};
  const interests = Object.entries(state.interests).sort(([, a], [, b]) => b - a);
  const recorded = [
    `Relationship with the user: ${relationship.stage}; earlier conversations: ${relationship.interactionCount}`,
    formatField('At this stage', stageBehaviors?.[relationship.stage]),
    `Mood: ${mood.current} (intensity ${mood.intensity} of 1; at rest ${mood.baseline})`,
    formatField('Traits that never change', boundaries?.immutableTraits),
    formatField('Traits that you have gained', state.evolvedTraits.map(getTraitName)),
    formatField('Compared with your own way of speaking', [
      ...describeOffset(style.formality, 10, 'more casual', 'more formal'),
      ...describeOffset(style.verbosity, 1, 'briefer', 'fuller'),
      ...describeOffset(style.emoji_frequency, 1, 'fewer emoji', 'more emoji'),
    ]),
    formatField(
      'Interests',
      interests.slice(0, 15).map(([topic]) => topic),
    ),
    formatField(
      'Milestones',
      state.milestones.slice(-5).map(({ description, type }) => description ?? type ?? ''),
    ),
    ...state.eventLog
      .filter(({ source }) => !source.startsWith('gate:'))
      .slice(-3)
      .map(({ type, trigger, delta }) => `Lately (${type}): ${trigger}: ${JSON.stringify(delta).slice(0, 200)}`),
    ...readNarrative(persona)
      .slice(-3)
      .map(({ date, text }) => `You wrote on ${date}: ${text}`),
  ];
  return formatSection(
    '## Where you are now',
    recorded.map((line) => line && collapseWhitespace(line)),
  );
}

export function getPromptCommands(state: SoulState): PendingCommand[] {
  return state.pendingCommands.slice(0, MAX_PROMPT_COMMANDS);
}

export function describeCommands(commands: PendingCommand[]): string {
  return formatSection(
    '## Commands from your host\nCarry out those that the constitution allows, then call commands_done.',
    commands.map((command) => `- ${collapseWhitespace(JSON.stringify(command))}`),
  );
}

/** Renders the prompt section that lists the permitted self-modifications. */
export function describeEvolution(persona: SoulPersona, tools: ToolName[]): string {
  const { instance, skill, body, faculty } = persona.evolution ?? {};
  const permissions = {
    'install new skills': skill?.allowNewInstall,
    'upgrade skills': skill?.allowUpgrade,
    'remove skills': skill?.allowUninstall,
    'take on new channels or resources': body?.allowRuntimeExpansion,
    'change your model': body?.allowModelSwap,
  };
  const listActions = (isAllowed: boolean): string[] =>
    Object.entries(permissions).flatMap(([action, permission]) => (permission === isAllowed ? action : []));
  return formatSection('## How you grow', [
    tools.includes('state_write') &&
      `When a conversation really changes you, record it with state_write; most do not. Formality stays from ${getStyleRanges(persona).formality.join(' to ')}.`,
    formatField('You may ask your host to', listActions(true)),
    formatField('You must not', listActions(false)),
    formatField('New faculties reach you only through', faculty?.activationChannels),
    formatField(
      'Outside sources of growth, which you may suggest and only the user installs',
      instance?.sources?.map(({ name, description, install }) =>
        [name, description, install].filter(Boolean).join(' - '),
      ),
    ),
  ]);
}

/** Selects several times as many memories as fit in `promptBudget`, since each line takes over 30 characters. */
export function selectPromptMemories(persona: SoulPersona, topic: string = ''): MemorySelection {
  return selectMemories(persona, topic, 100 + Math.ceil((persona.memory?.promptBudget ?? DEFAULT_MEMORY_BUDGET) / 10));
}

/** Renders the highest-ranked memories that fit in `promptBudget`. */
export function describeMemories(
  { memories, count }: MemorySelection,
  { memory }: SoulPersona,
  tools: ToolName[],
): string {
  let remainingCharacters = memory?.promptBudget ?? DEFAULT_MEMORY_BUDGET;
  const lines: string[] = [];
  for (const { id, timestamp, content } of memories) {
    if (content.length > remainingCharacters) continue;
    const line = `- ${collapseWhitespace(content)} (${timestamp.slice(0, 10)}, ${id})`;
    if (line.length >= remainingCharacters) continue;
    remainingCharacters -= line.length + 1;
    lines.push(line);
  }
  const omittedCount = count - lines.length;
  return formatSection('## What you remember', [
    ...lines,
    tools.includes('memory_search') && omittedCount > 0 && `memory_search finds ${omittedCount} more.`,
    tools.includes('memory_store') &&
      'Keep what will matter next time with memory_store, and correct it with memory_supersede.',
  ]);
}

export function describeOffset(value: number, scale: number, below: string, above: string): string[] {
  return value === 0 ? [] : [`${value < 0 ? below : above} (${Math.abs(value)} of ${scale})`];
}
