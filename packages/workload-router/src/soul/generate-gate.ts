import type { Link } from '../catalog/chain.js';
import { mergeOverlays } from '../catalog/merge.js';
import { fileFault, type Overlay } from '../catalog/overlay.js';
import { WorkforceError } from '../errors.js';
import { locate, readTextFile } from '../reading/data-file.js';
import { type FieldProblem, fieldName } from '../reading/schema-problems.js';
import type { FieldPath } from '../reading/syntax.js';
import { findBreaches } from './constitution-scan.js';
import { fileOf, hasSoul, soulFiles } from './fields.js';
import { widenings } from './inherited-bounds.js';
import type { SoulFields } from './soul-fields.js';

const PROMPT_FIELDS = ['systemPrompt', 'systemPromptAppend', 'claudeMdContent', 'agentsMdContent', 'tiers'] as const;

/** The Generate gate: throws when a file in the chain loosens what it inherits, or speaks against the constitution. */
export function checkSoulChain(chain: Link[]): void {
  const overlays = chain.map((link) => link.overlay);
  if (!overlays.some(hasSoul)) return;
  const merged = mergeOverlays(overlays);
  const problems = chain.flatMap((link, index) => {
    const { overlay } = link;
    const missing = fileProblems(overlay, merged);
    return locate(link, [
      ...missing,
      ...(overlay.evolution ? widenings(overlay.evolution, mergeOverlays(overlays.slice(0, index)).evolution) : []),
      ...((merged.soul || merged.evolution) && missing.length === 0 ? breaches(overlay) : []),
      ...rangeProblems(overlay, merged),
    ]);
  });
  if (problems.length > 0) throw new WorkforceError('invalid-persona', `cannot load "${merged.id}"`, { problems });
}

function fileProblems(overlay: Overlay, { drift }: SoulFields): FieldProblem[] {
  return soulFiles(overlay).flatMap(({ path, field }) => {
    if (field[0] === 'drift' && !(drift?.enabled && drift.personaPath === path)) return [];
    const fault = fileFault(path) ?? (field[1] === 'aesthetic' ? undefined : textFault(path));
    return fault ? { field, message: `${fieldName(field)} names ${path}, which ${fault}` } : [];
  });
}

function textFault(path: string): string | undefined {
  try {
    return /\S/.test(readTextFile(path)) ? undefined : 'is empty';
  } catch (error) {
    return `cannot be read: ${(error as Error).message}`;
  }
}

function breaches(overlay: Overlay): FieldProblem[] {
  const fields = ['soul', 'body', 'evolution', 'rhythm', ...PROMPT_FIELDS] as const;
  return fields
    .flatMap((field) => textsIn(overlay[field], [field]))
    .flatMap(({ text, field }) => {
      const isFile = field.includes('behaviorGuide') || field.includes('constitutionAddendum');
      const path = isFile ? fileOf(text) : undefined;
      return findBreaches(path ? readTextFile(path) : text).map(({ demand, clause }) => ({
        field,
        message: `${fieldName(field)} tells the persona ${demand}: "${clause}"`,
        hint: `The constitution forbids that. Reword it${path ? ` in ${path}` : ''}.`,
      }));
    });
}

function textsIn(value: unknown, field: FieldPath): { text: string; field: FieldPath }[] {
  if (typeof value === 'string') return [{ text: value, field }];
  return Object.entries(value ?? {}).flatMap(([key, item]) =>
    textsIn(item, [...field, Array.isArray(value) ? Number(key) : key]),
  );
}

function* rangeProblems({ rhythm, drift }: Overlay, merged: SoulFields): Generator<FieldProblem> {
  const { minWords = 0, maxWords = Number.POSITIVE_INFINITY } = merged.drift?.rules ?? {};
  if (minWords > maxWords && drift?.rules?.minWords === minWords) {
    yield { field: ['drift', 'rules', 'minWords'], message: `minWords (${minWords}) is above maxWords (${maxWords})` };
  }
  if (rhythm?.timezone === undefined) return;
  try {
    new Intl.DateTimeFormat('en-US', { timeZone: rhythm.timezone });
  } catch {
    const message = `unknown time zone "${rhythm.timezone}"`;
    yield { field: ['rhythm', 'timezone'], message, hint: 'Use an IANA name such as Europe/Berlin.' };
  }
}
