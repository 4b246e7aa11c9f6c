import { isDeepStrictEqual } from 'node:util';
import { fileOf, type MergedPersona, SIDECAR_KINDS, type TierFile } from '@agentworkforce/workload-router';
import { type Located, realOrigin } from '../assets.js';
import { mapEntries, type Note, note } from '../draft.js';
import { readSourceText } from '../read/syntax.js';
import { withoutSecrets } from '../redact.js';
import { yamlText } from './yaml.js';

/** A persona with its parents merged in, as one file that names no parent. */
export function flatten({ tiers, id, ...shared }: MergedPersona): Located {
  const isUniform = Object.values(tiers).every((tier) => isDeepStrictEqual(tier, tiers.best));
  return { id, ...shared, ...(isUniform ? tiers.best : { tiers }) };
}

/** A persona in one YAML file, with its Markdown inline. */
export function writeYaml(merged: MergedPersona, notes: Note[]): string {
  const flat = structuredClone(flatten(merged));
  const read = (path: string): string => readSourceText(realOrigin(path));
  const inlineSidecars = <T extends TierFile>(tier: T): T => {
    const inline = SIDECAR_KINDS.map(
      (kind) => tier[kind] && { [kind]: undefined, [`${kind}Content`]: read(tier[kind]) },
    );
    return Object.assign({ ...tier }, ...inline);
  };
  const inlineText = (text: string): string => (fileOf(text) ? read(fileOf(text) ?? '') : text);
  const { character, identity, aesthetic } = flat.soul ?? {};
  if (character?.behaviorGuide) character.behaviorGuide = inlineText(character.behaviorGuide);
  if (identity?.constitutionAddendum)
    identity.constitutionAddendum = [identity.constitutionAddendum].flat().map(inlineText);
  const inFiles = [
    ...merged.skills.filter(({ path }) => path).map(({ id }) => `skills ${id}`),
    ...(flat.drift?.personaPath ? ['drift.personaPath'] : []),
  ];
  if (aesthetic && fileOf(aesthetic.referenceImage ?? '')) {
    inFiles.push('soul.aesthetic.referenceImage');
    delete aesthetic.referenceImage;
  }
  for (const field of inFiles) note({ notes }, field, 'left out: only a zip holds files');
  delete flat.drift?.personaPath;
  const skills = merged.skills.filter(({ path }) => !path);
  return yamlText(
    withoutSecrets({ ...inlineSidecars(flat), tiers: mapEntries(flat.tiers, inlineSidecars), skills }, notes),
  );
}
