import {
  filterTrustedAbilities,
  hasMemory,
  hasState,
  isEvolutionEnabled,
  type SoulPersona,
} from '@agentworkforce/soul';
import type { PersonaFile, SkillFile } from '@agentworkforce/workload-router';
import { type AgentCard, NOMINAL_VERSION } from '../agent-card.js';
import { withFrontMatter } from './yaml.js';

interface Parts {
  name: string;
  card: AgentCard;
  injection: string;
  /** With no secret, and with the paths that its files have in the pack. */
  persona: PersonaFile;
  soul: SoulPersona;
}

const MAX_DESCRIPTION = 1024;

/** A pack's `SKILL.md`. It approves only the commands that reach this persona's state through the gate. */
export function skillText({ name, card, injection, persona, soul }: Parts): string {
  const commands = commandsOf(soul);
  const description = `Be ${card.name}, when the user asks for this persona: ${card.description}`.replace(/\s+/g, ' ');
  const trusted = filterTrustedAbilities(soul);
  const offered = ((persona.skills ?? []) as SkillFile[]).filter(({ id }) =>
    trusted.skills.some((each) => each.id === id),
  );
  const skills = offered.map(({ id, source, description: what }) => {
    const place = source.startsWith('./')
      ? `read \`${source}\` in this folder`
      : `the user installs it from \`${source}\``;
    return `- ${id}${what ? ` (${what})` : ''}: ${place}`;
  });
  const faculties = trusted.faculties.filter((faculty) => faculty.name !== 'memory').map((faculty) => faculty.name);
  const sections = {
    Soul: injection || card.description,
    Body:
      commands.length > 0 &&
      [
        'What you have lived through is kept by the `agentworkforce` command, which checks every change against your boundaries. Never edit its files yourself. Without the command, go on with no state.',
        commands.map(([command, operand, when]) => `- \`${command}${operand}\` ${when}`).join('\n'),
        `If the command does not know "${soul.id}", ask the user to run \`agentworkforce import --user\` on this folder.`,
      ].join('\n\n'),
    Faculty:
      faculties.length > 0 &&
      `Your faculties are: ${faculties.join(', ')}. This pack holds no code for them. Use your host's tools, with the settings in \`persona.json\`; where it has none, say so and answer in text.`,
    Skill: skills.join('\n'),
  };
  const frontMatter = {
    name,
    // A cut may split a pair of surrogates.
    description: description.slice(0, MAX_DESCRIPTION).replace(/[\ud800-\udbff]$/, ''),
    'allowed-tools': commands.map(([command]) => `Bash(${command} *)`).join(' ') || undefined,
    metadata: { version: NOMINAL_VERSION, framework: 'openpersona' },
  };
  const body = Object.entries(sections).flatMap(([heading, text]) => (text ? `## ${heading}\n\n${text}` : []));
  return withFrontMatter(frontMatter, body.join('\n\n'));
}

function commandsOf(soul: SoulPersona): [command: string, operand: string, when: string][] {
  const all = [
    [hasState(soul), 'state read', ' --json', 'as a conversation begins'],
    [
      isEvolutionEnabled(soul),
      'state write',
      ` '{"mood": {"current": "curious"}, "addTraits": ["patient"], "interests": {"tea": 1}}'`,
      'when a conversation has really changed you; it prints what it refused',
    ],
    [hasMemory(soul), 'memory search', " '<words>'", 'to recall'],
    [hasMemory(soul), 'memory store', " '<text>'", 'for what will matter next time'],
  ] as const;
  return all.flatMap(([has, verb, operand, when]) =>
    has ? [[`agentworkforce ${verb} ${soul.id}`, operand, when]] : [],
  );
}
