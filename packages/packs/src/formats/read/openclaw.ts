import { basename, dirname, join } from 'node:path';
import { CONSTITUTION } from '@agentworkforce/soul/prompt/constitution';
import { compact, type Draft, newDraft, note, type Source } from '../draft.js';
import { invalidAgent } from './fields.js';
import { readMarkdown, readPrompt } from './syntax.js';

/** What a switch told the persona of the one before it. */
const HANDOFF = /^<!-- OPENPERSONA_HANDOFF_START -->$([\s\S]*?)^<!-- OPENPERSONA_HANDOFF_END -->$/m;

/** An OpenClaw `SOUL.md`, named by the `IDENTITY.md` beside it or else by its folder. */
export function readOpenClaw(source: Source): Draft {
  const folder = dirname(source.path);
  const { body } = readMarkdown(source.path);
  // A switch writes the constitution there too, which every soul is given anyway.
  const behaviorGuide = body
    .replace(HANDOFF, '')
    .replace(CONSTITUTION, '')
    .replace(/^<!-- OPENPERSONA_\w+ -->\n?/gm, '')
    .trim();
  if (!behaviorGuide) throw invalidAgent('the file is empty');
  const card = (readPrompt(join(folder, 'IDENTITY.md'), [source.root]) ?? '').replaceAll('*', '');
  // A line that is not filled in holds a hint in brackets, or nothing.
  const line = (label: string): string | undefined =>
    new RegExp(`^[- \\t]*${label}:[ \\t]*([^\\s_(].*)`, 'im').exec(card)?.[1]?.trim();

  const [personaName, creature, vibe, emoji] = ['Name', 'Creature', 'Vibe', 'Emoji'].map(line);
  const draft = newDraft('openclaw', source, personaName?.toLowerCase() ?? basename(folder));
  if (HANDOFF.exec(body)?.[1]?.trim())
    note(draft, 'handoff', "left out: it is another persona's, for one conversation");
  Object.assign(draft.persona, {
    description: [creature, vibe].filter(Boolean).join('; ') || undefined,
    icon: emoji,
    soul: {
      identity: compact({ personaName }),
      aesthetic: compact({ creature, vibe, emoji }),
      character: { behaviorGuide },
    },
  });
  return draft;
}
