import { getTraitName, listPromotions, readMemories, readNarrative, readState } from '@agentworkforce/soul';
import { maskData } from '@agentworkforce/workload-router';
import type { Command } from 'commander';
import { print, printable, printJson } from '../output.js';
import { findSoul } from '../soul/operands.js';

export function define(command: Command): void {
  command.argument('<persona>').option('--json', 'print JSON').action(printReport);
}

function printReport(selector: string, { json }: { json?: boolean }): void {
  const persona = findSoul(selector, 'state');
  const { folder, soul } = persona;
  const [state, selfNarrative, memories] = [
    maskData(readState(persona)),
    maskData(readNarrative(persona)),
    readMemories(persona).length,
  ];
  const promotable = listPromotions(state, persona);
  if (json) return void printJson({ folder, lineage: soul?.lineage, state, selfNarrative, promotable, memories });

  const { relationship, mood } = state;
  const formatPairs = (values: object): string =>
    Object.entries(values)
      .map(([name, value]) => `${name} ${value}`)
      .join(', ');
  const formatTime = (time: string): string => time.slice(0, 16).replace('T', ' ');
  const sections: Record<string, string[]> = {
    Persona: [soul?.identity?.personaName ?? persona.id],
    Lineage: soul?.lineage ? [`generation ${soul.lineage.generation}, forked from ${soul.lineage.parentSlug}`] : [],
    Relationship: [`${relationship.stage}; conversations: ${relationship.interactionCount}`],
    Mood: [`${mood.current}, intensity ${mood.intensity} (baseline ${mood.baseline})`],
    Traits: [state.evolvedTraits.map(getTraitName).join(', ') || 'none yet'],
    Promotable: promotable.map(({ trait, evidenceCount }) => `${trait} (${evidenceCount} events)`),
    Style: [formatPairs(state.speakingStyleDrift)],
    Interests: [formatPairs(state.interests) || 'none yet'],
    Milestones: state.milestones.map(
      ({ timestamp, description, type }) => `${formatTime(timestamp)}  ${description ?? type}`,
    ),
    Events: state.eventLog.map(
      ({ timestamp, type, trigger, delta, source }) =>
        `${formatTime(timestamp)}  ${type}: ${trigger}: ${JSON.stringify(delta)} (${source})`,
    ),
    History: state.stateHistory.map(
      (snapshot) => `${formatTime(snapshot.lastUpdatedAt)}  ${snapshot.relationship.stage}, ${snapshot.mood.current}`,
    ),
    Narrative: selfNarrative.map(({ date, text }) => `${date}  ${text}`),
    Pending: state.pendingCommands.map((pending) => JSON.stringify(pending)),
    Memories: [String(memories)],
    Directory: [folder],
  };
  const lines = Object.entries(sections).flatMap(([name, values]) =>
    values.map((value, index) => (index ? '' : name).padEnd(14) + value.replaceAll('\n', ' ')),
  );
  print(printable(lines.join('\n')));
}
