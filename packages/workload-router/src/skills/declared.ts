import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expandPath } from '../catalog/locations.js';
import type { PathBases } from '../catalog/overlay.js';
import type { PersonaSkill } from '../persona.js';
import type { SkillFile } from '../persona-file.js';
import type { FieldProblem } from '../reading/schema-problems.js';
import { localSource, parseSkillSource, SKILL_SOURCE_FORMS } from './source.js';

/** Spells out the skills of a persona file in `dir`, and finds the local ones. */
export function toSkills(
  declared: (string | SkillFile)[],
  dir: string,
  bases: PathBases,
  problems: FieldProblem[],
): PersonaSkill[] {
  const skills = new Map<string, PersonaSkill>();
  declared.forEach((written, index) => {
    const skill = typeof written === 'string' ? { source: written } : written;
    const field = ['skills', index, 'source'];
    const source = parseSkillSource(skill.source);
    // `skills/review` reads as a prpm name too; a folder of that name wins.
    const path = skill.source.includes(':') ? undefined : findLocal(localSource(skill.source).ref, dir, bases);
    const name = path ? localSource(path).name : source?.name;
    if (!name) {
      problems.push({ field, message: `unknown skill source "${skill.source}"`, hint: `Use ${SKILL_SOURCE_FORMS}.` });
    } else if (!path && source?.kind === 'local') {
      problems.push({
        field,
        message: `no skill at ${skill.source}`,
        hint: `Expected a folder with a SKILL.md, or one Markdown file, relative to ${dir}`,
      });
    } else if (skills.has(skill.id ?? name)) {
      problems.push({
        field,
        message: `two skills have the id "${skill.id ?? name}"`,
        hint: 'Give one of them another id.',
      });
    } else {
      skills.set(skill.id ?? name, { id: name, ...skill, ...(path && { path }) });
    }
  });
  return [...skills.values()];
}

function findLocal(ref: string, dir: string, { projectRoot, userHome }: PathBases): string | undefined {
  return [dir, dirname(dir), ...(projectRoot ? [projectRoot] : [])]
    .map((base) => expandPath(ref, base, userHome))
    .find((path) => existsSync(/\.md$/i.test(path) ? path : join(path, 'SKILL.md')));
}
