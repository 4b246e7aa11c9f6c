import type { PersonaChange } from '@agentworkforce/session/session-changes';

const MAX_LINES = 8;
const MAX_TEXT_LENGTH = 100;

const STATUS_NOTES: Record<PersonaChange['status'], string | undefined> = {
  held: 'held',
  applied: undefined,
  skipped: 'not applied: the value changed in the meantime',
  reverted: 'reverted',
  kept: 'not reverted: the value has changed since',
};

/** Lines for a session's summary. Unless `isComplete`, the list and each text are truncated. */
export function formatPersonaChanges(changes: PersonaChange[] = [], isComplete: boolean = false): string[] {
  const shown = isComplete || changes.length <= MAX_LINES ? changes : changes.slice(0, MAX_LINES - 1);
  const lines = shown.map(({ type, action, id, text, scope, status }) => {
    const notes = [scope === 'global' && scope, STATUS_NOTES[status]].filter(Boolean).join(', ');
    const line = text.replace(/\s+/g, ' ');
    const value = isComplete || line.length <= MAX_TEXT_LENGTH ? line : `${line.slice(0, MAX_TEXT_LENGTH - 1)}…`;
    return `${[type, id, action, notes && `(${notes})`].filter(Boolean).join(' ')}: ${value}`;
  });
  const omittedCount = changes.length - shown.length;
  return omittedCount > 0 ? [...lines, `and ${omittedCount} more changes to the persona`] : lines;
}
