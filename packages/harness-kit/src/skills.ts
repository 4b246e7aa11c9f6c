import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { WorkforceError } from '@agentworkforce/workload-router';
import { isInside } from './paths.js';
import type { Gap, SkillOnDisk, StagedFile } from './plan.js';
import { readText } from './text-files.js';

const MANIFEST = 'SKILL.md';
const MAX_FILES = 10_000;

export interface StagedSkill {
  name: string;
  description: string;
  /** The staged SKILL.md. */
  manifest: string;
}

interface SkillPlan {
  skills: StagedSkill[];
  files: StagedFile[];
  gaps: Gap[];
}

/** Plans a copy of each skill as `<dir>/<name>/`, with front matter that makes every harness list it. */
export function planSkills(skills: SkillOnDisk[], dir: string): SkillPlan {
  const plan: SkillPlan = { skills: [], files: [], gaps: [] };
  for (const skill of skills) {
    const name = freeName(skill.id, plan.skills);
    const { folder, source } = locate(skill);
    const { contents, description } = completeManifest(readText(source), name, skill.description);
    const manifest = join(dir, name, MANIFEST);
    plan.skills.push({ name, description, manifest });
    plan.files.push({ path: manifest, contents });
    if (folder) planFolder(skill, folder, folder, join(dir, name), plan);
  }
  return plan;
}

function freeName(id: string, taken: StagedSkill[]): string {
  const stem = id.replace(/[^\w-]+/g, '-').replace(/^-+|-+$/g, '') || 'skill';
  let name = stem;
  for (let count = 2; taken.some((skill) => skill.name === name); count++) name = `${stem}-${count}`;
  return name;
}

function locate({ id, path }: SkillOnDisk): { folder?: string; source: string } {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const source = isFolder ? join(path, MANIFEST) : path;
  if (!existsSync(source)) throw new WorkforceError('missing-skill', `the skill "${id}" has no file at ${source}`);
  const folder = realpathSync(dirname(source));
  if (!isInside(folder, realpathSync(source))) {
    throw new WorkforceError('unsafe-skill', `the skill "${id}" is a link to a file outside its folder: ${source}`, {
      hint: 'Name the real file or folder as the source.',
    });
  }
  return basename(source) === MANIFEST ? { folder, source } : { source };
}

function planFolder(skill: SkillOnDisk, root: string, folder: string, stage: string, plan: SkillPlan): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const source = join(folder, entry.name);
    const name = relative(root, source);
    const path = join(stage, name);
    if (name === MANIFEST || entry.name === '.git') continue;
    if (entry.isDirectory()) planFolder(skill, root, source, stage, plan);
    else if (entry.isFile()) plan.files.push({ path, copyOf: source });
    else if (existsSync(source) && entry.isSymbolicLink() && isInside(root, realpathSync(source))) {
      plan.files.push({ path, linkTo: relative(folder, realpathSync(source)) || '.' });
    } else {
      const message = `${name} is left out: it is a link that does not lead to a file in the skill's folder`;
      plan.gaps.push({ field: `skills.${skill.id}`, message });
    }
    if (plan.files.length > MAX_FILES) {
      throw new WorkforceError('skill-too-large', `with "${skill.id}", the skills hold over ${MAX_FILES} files`);
    }
  }
}

/** Published skills often have front matter that is not valid YAML, so the two fields are taken line by line. */
function completeManifest(text: string, name: string, given: string | undefined) {
  const [header = '', fields = ''] = /^---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/.exec(text) ?? [];
  const body = text.slice(header.length);
  const field = /^(name|description):(.*\n(?:(?:[ \t].*)?\n)*)/gm;
  const written = [...fields.matchAll(field)].find(([, key]) => key === 'description')?.[2] ?? '';
  const firstLine = /^[#\s]*(\S.{0,200})/.exec(body)?.[1];
  const description = scalar(written) || given || firstLine || name;
  const own = `name: ${JSON.stringify(name)}\ndescription: ${JSON.stringify(description)}\n`;
  return { contents: `---\n${own}${fields.replace(field, '')}---\n${body}`, description };
}

function scalar(yaml: string): string {
  const text = yaml
    .replace(/^\s*[|>][+\d-]*[ \t]*\n/, '')
    .trim()
    .replace(/\s+/g, ' ');
  if (/^'.*'$/.test(text)) return text.slice(1, -1).replaceAll("''", "'");
  return /^".*"$/.test(text) ? text.slice(1, -1).replace(/\\(.)/g, (_, next) => (next === 'n' ? ' ' : next)) : text;
}
