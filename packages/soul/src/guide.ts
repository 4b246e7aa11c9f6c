import { findBreaches, WorkforceError } from '@agentworkforce/workload-router';
import { validateGuideFile } from './generated/record-validators.js';
import { computeSha256, readMarkdownField, type SoulPersona } from './soul-persona.js';
import { type Document, readDocument, updateDocument } from './storage/document.js';
import type { GuideFile, GuideRevision } from './storage/records.js';

const MAX_GUIDE_CHARACTERS = 30_000;
const MAX_REVISIONS = 20;

/** Refinements are stored with the state: they derive from private conversations and must survive a pack update. */
export const GUIDE: Document<GuideFile> = {
  name: 'guide',
  validate: validateGuideFile,
  initial: () => ({ version: 1, revisions: [] }),
};

/** Returns the latest refinement, or the base guide if that has changed since the refinement was made. */
export function getCurrentGuide(persona: SoulPersona): string {
  const baseGuide = readBaseGuide(persona);
  const latest = readDocument(persona, GUIDE).revisions.at(-1);
  if (!latest) return baseGuide;
  if (latest.basedOn === computeSha256(baseGuide)) return latest.guide;
  persona.warn({
    severity: 'warning',
    message: `the refined guide of "${persona.id}" is ignored: its behaviorGuide has changed`,
    hint: `Refine the new guide, or revert the refinement: agentworkforce refine ${persona.id} --revert`,
  });
  return baseGuide;
}

/** Validates `text` and stores it as the pending proposal. */
export async function proposeGuide(persona: SoulPersona, text: string): Promise<GuideRevision> {
  const guide = text.replace(/\r\n?/g, '\n').trim();
  checkGuide(guide);
  const proposal = { guide, basedOn: computeSha256(readBaseGuide(persona)), timestamp: new Date().toISOString() };
  await updateDocument(persona, GUIDE, (file) => {
    file.proposal = proposal;
  });
  return proposal;
}

/** Returns the pending proposal, unless the base guide has changed since it was made. */
export function getPendingProposal(persona: SoulPersona): GuideRevision | undefined {
  const { proposal } = readDocument(persona, GUIDE);
  return proposal?.basedOn === computeSha256(readBaseGuide(persona)) ? proposal : undefined;
}

/** Applies the pending proposal. Throws if it differs from `guide`. */
export function applyProposal(persona: SoulPersona, { guide }: Pick<GuideRevision, 'guide'>): Promise<void> {
  return updateDocument(persona, GUIDE, (file) => {
    if (file.proposal?.guide !== guide) throw new WorkforceError('no-proposal', 'the proposal is no longer pending');
    checkGuide(guide);
    file.revisions = [...file.revisions, file.proposal].slice(-MAX_REVISIONS);
    delete file.proposal;
  });
}

/** Reverts the latest refinement, which becomes the pending proposal. */
export function revertGuide(persona: SoulPersona): Promise<void> {
  return updateDocument(persona, GUIDE, (file) => {
    const latest = file.revisions.pop();
    if (!latest) throw new WorkforceError('no-history', `the guide of "${persona.id}" has not been refined`);
    file.proposal = latest;
  });
}

function readBaseGuide({ soul }: SoulPersona): string {
  return readMarkdownField(soul?.character?.behaviorGuide);
}

function checkGuide(guide: string): void {
  const errors = [
    ...(guide ? [] : ['is empty']),
    ...(guide.length > MAX_GUIDE_CHARACTERS ? [`is longer than ${MAX_GUIDE_CHARACTERS} characters`] : []),
    ...findBreaches(guide).map(({ demand, clause }) => `tells the persona ${demand}: "${clause}"`),
  ];
  if (errors.length > 0) {
    throw new WorkforceError('guide-refused', `the proposed guide ${errors.join(', and ')}`, {
      hint: 'Nothing was changed.',
    });
  }
}
