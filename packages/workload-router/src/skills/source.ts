import { type GitPlace, isGitRevision, parseGitUrl } from './git-url.js';

/** `skill.sh` is any git repository. */
export const SKILL_SOURCE_KINDS = ['prpm', 'skill.sh', 'local', 'npm', 'clawhub'] as const;
export type SkillSourceKind = (typeof SKILL_SOURCE_KINDS)[number];

export interface SkillSource {
  kind: SkillSourceKind;
  /** The name of the skill's folder. */
  name: string;
  /** The package, repository or path. */
  ref: string;
  /** The version that the source asks for. For npm, also a range or a tag. */
  version?: string;
  git?: GitPlace;
  /** The skill to pick, from a repository or package that may hold several. */
  pick?: string;
}

export const SKILL_SOURCE_FORMS =
  './folder, scope/name (prpm), https://github.com/org/repo#skill, https://github.com/org/repo/tree/ref/path, a git URL, npm:package, skillssh:owner/repo/skill or clawhub:name';

const NAME = String.raw`\w[\w.-]*`;
const VERSION = String.raw`(?:@(\d[\w.+-]*))?`;
const PRPM = new RegExp(String.raw`^(?:https://prpm\.dev/packages/|prpm:)?(@?${NAME}/(${NAME}))${VERSION}/?$`);
const CLAWHUB = new RegExp(`^clawhub:((?:@?${NAME}/)?(${NAME}))${VERSION}$`);
const SKILLS_SH = new RegExp(
  String.raw`^(?:skillssh:|https://(?:www\.)?skills\.sh/)(${NAME}/${NAME})(?:[/@#](${NAME}))?/?$`,
);
const FRAGMENT = new RegExp(`^([^#]+)(?:#(${NAME})?(?:@(.+))?)?$`);
const NPM_SPEC = new RegExp(String.raw`^((?:@${NAME}/)?${NAME})(?:@([\w^~<>=*][\w.+^~<>=*| -]*))?$`);

/** Returns undefined for a source in no known form. */
export function parseSkillSource(source: string): SkillSource | undefined {
  if (!source.includes(':') && /^(\.|\/|~\/)|\.md$/i.test(source)) return localSource(source);
  const prpm = PRPM.exec(source);
  const [, ref, name, version] = prpm ?? CLAWHUB.exec(source) ?? [];
  if (ref && name) return { kind: prpm ? 'prpm' : 'clawhub', name, ref, ...(version && { version }) };
  const [, repository, skill] = SKILLS_SH.exec(source) ?? [];
  if (repository) return gitSource(`https://github.com/${repository}`, skill);
  const [, place = '', pick, revision] = FRAGMENT.exec(source) ?? [];
  if (!place.startsWith('npm:')) return gitSource(place, pick, revision);
  const spec = parseNpmSpec(place.slice('npm:'.length));
  if (!spec || revision) return undefined;
  return { kind: 'npm', name: pick ?? lastPart(spec.name), ref: spec.name, version: spec.range, pick };
}

/** A `SKILL.md` stands for its whole folder. */
export function localSource(path: string): SkillSource {
  const ref = path.replace(/(^|\/)SKILL\.md$/i, '$1.').replace(/(.)\/\.?$/, '$1');
  return { kind: 'local', name: lastPart(ref).replace(/\.md$/i, ''), ref };
}

/** A package in a registry. Whatever npm would take as a folder, a file, a repository or an option is not one. */
export function parseNpmSpec(spec: string): { name: string; range?: string } | undefined {
  const [, name, range] = NPM_SPEC.exec(spec) ?? [];
  return name && !/\.(tgz|tar|tar\.gz)(@|$)/i.test(spec) ? { name, range } : undefined;
}

function gitSource(url: string, pick?: string, revision?: string): SkillSource | undefined {
  const place = parseGitUrl(url);
  if (!place || (revision !== undefined && !isGitRevision(revision))) return undefined;
  const path = place.path?.replace(/(^|\/)SKILL\.md$/i, '') || undefined;
  return {
    kind: 'skill.sh',
    name: pick ?? lastPart(path ?? place.url.replace(/\.git$/, '')),
    ref: place.revision
      ? `${place.url}/tree/${place.revision}`
      : place.url.replace(/^(https:\/\/github\.com\/.*)\.git$/, '$1'),
    git: { url: place.url, revision: revision ?? place.revision, path },
    pick,
  };
}

function lastPart(path: string): string {
  return path.split(/[/:]/).at(-1) ?? path;
}
