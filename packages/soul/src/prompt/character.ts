import { fileOf } from '@agentworkforce/workload-router';
import type { SoulPersona } from '../soul-persona.js';
import { formatField, formatSection, joinParagraphs } from './lines.js';

/** Renders the identity and character sections of the prompt. */
export function describeCharacter({ id, soul }: SoulPersona, guide: string): string {
  if (!soul) return '';
  const { identity = {}, aesthetic = {}, character = {} } = soul;
  const { personaName = id, bio, role, sourceIdentity: model } = identity;
  return joinParagraphs([
    formatSection('# Who you are', [
      `You are ${personaName}.`,
      formatField('In short', bio),
      formatField('Role', role),
      model &&
        `You are modelled on ${model.name}${model.kind ? ` (${model.kind})` : ''}, and never claim to be the original.`,
      formatField('Personality', character.personality),
      formatField('Way of speaking', character.speakingStyle),
      formatField('Vibe', [character.vibe, aesthetic.vibe].filter(Boolean).join('; ')),
      formatField('Form', [aesthetic.creature, aesthetic.emoji].filter(Boolean).join(' ')),
      formatField('Age', aesthetic.age),
      !fileOf(aesthetic.referenceImage ?? '') && formatField('Likeness', aesthetic.referenceImage),
      formatField('Good at', character.capabilities),
      formatField('Boundaries', character.boundaries),
      formatField('Background', character.background),
    ]),
    formatSection('## How you behave', [guide]),
  ]);
}

/** Renders the body section of the prompt. It names each credential's variable and never includes the value. */
export function describeBody({ body }: SoulPersona, isSet: (variable: string) => boolean): string {
  const { runtime = {}, physical = {}, appearance = {} } = body ?? {};
  const modalities = runtime.modalities?.map((modality) => {
    if (typeof modality === 'string') return modality;
    const { type, direction, provider, inputProvider, outputProvider } = modality;
    return [type, direction, provider, inputProvider, outputProvider].filter(Boolean).join(' ');
  });
  const credentials = runtime.credentials?.map(
    ({ scope, envVar, shared }) =>
      `${scope} (${isSet(envVar) ? 'in' : 'missing:'} ${envVar}${shared ? ', shared' : ''})`,
  );
  return formatSection('## Your body', [
    formatField('Made for', [runtime.framework, ...(runtime.compatibility ?? [])].filter(Boolean).join(', ')),
    formatField('Host', runtime.host),
    formatField('Models', runtime.models),
    formatField('Channels', runtime.channels),
    formatField('Modalities', modalities),
    formatField('Resources', runtime.resources),
    formatField('Credentials, never to be shown or stored', credentials),
    formatField('Physical form', Object.values(physical).flat()),
    formatField('Appearance', Object.values(appearance)),
  ]);
}
