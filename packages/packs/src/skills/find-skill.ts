import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { didYouMean, isInside, WorkforceError } from '@agentworkforce/workload-router';

export const SKILL_FILE_NAME = 'SKILL.md';

/**
 * Returns the directory of a skill in a repository or package. `pick` matches the front matter name or the directory
 * name. Without `pick`, selects the skill at `path`, or the only skill below it.
 */
export function findSkill(root: string, { path = '', pick }: { path?: string; pick?: string }): string {
  const start = join(root, path);
  if (!existsSync(start) || !isInside(realpathSync(start), root))
    throw new WorkforceError('no-skill', `the source has no directory ${path}`);
  const skills = listFilesRecursive(realpathSync(start))
    .filter((file) => basename(file) === SKILL_FILE_NAME)
    .map((file) => ({ directory: dirname(file), name: readSkillName(file) }))
    .sort((a, b) => getDirectoryRank(relative(root, a.directory)) - getDirectoryRank(relative(root, b.directory)));
  const [first] = skills;
  if (!first) throw new WorkforceError('no-skill', `the source has no ${SKILL_FILE_NAME}`);
  if (pick === undefined && (skills.length === 1 || first.directory === realpathSync(start))) return first.directory;
  const requestedName = pick?.toLowerCase();
  const found =
    skills.find(({ name }) => name === requestedName) ??
    skills.find(({ directory }) => basename(directory).toLowerCase() === requestedName);
  if (found) return found.directory;
  const names = [...new Set(skills.map(({ name }) => name))];
  const choices = `End the source with one of: ${names
    .slice(0, 30)
    .map((name) => `#${name}`)
    .join(' ')}`;
  throw new WorkforceError(
    'no-skill',
    pick ? `the source has no skill named "${pick}"` : 'the source contains multiple skills',
    {
      hint: (pick && didYouMean(pick, names)) || choices,
    },
  );
}

/** Lists the regular files below `dir` in sorted order, without following symlinks. */
export function listFilesRecursive(dir: string): string[] {
  return readdirSync(dir, { withFileTypes: true })
    .filter(({ name }) => name !== '.git' && name !== 'node_modules')
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((item) => {
      const path = join(dir, item.name);
      return item.isDirectory() ? listFilesRecursive(path) : item.isFile() ? [path] : [];
    });
}

function readSkillName(manifest: string): string {
  const text = readFileSync(manifest, 'utf8').slice(0, 20_000);
  const frontMatter = /^\uFEFF?---\s*?\n([\s\S]*?)\n---/.exec(text)?.[1] ?? '';
  const name = /^name:[ \t]*["']?([^"'#\r\n]+)/m.exec(frontMatter)?.[1] ?? basename(dirname(manifest));
  return name.trim().toLowerCase().replace(/\s+/g, '-');
}

/**
 * Lower ranks win. Prefers shallow directories, then non-dot ones: dot directories often contain per-harness copies.
 */
function getDirectoryRank(directory: string): number {
  return directory === '' ? 0 : directory.split('/').length + (directory.startsWith('.') ? 0.5 : 0);
}
