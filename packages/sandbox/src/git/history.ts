import { decodePath } from '../disk/paths.js';
import type { Environment } from '../sandbox-types.js';
import { type Repo, runGitForBytes } from './repo.js';

export interface Commit {
  id: string;
  /** The files that differ from every parent. A deleted one has no blob. */
  files: { path: string; blob: string | undefined; mode: string }[];
}

/** The commits reachable from `revisions` and not from those with a `^`, each with its changed files. */
export function readCommits(repo: Repo, env: Environment, revisions: string[], options: string[] = []): Commit[] {
  const format = [
    '--format=%H',
    '--raw',
    '--root',
    '-c',
    '-z',
    '--no-abbrev',
    '--no-renames',
    '--ignore-submodules=none',
  ];
  const input = revisions.map((revision) => `${revision}\n`).join('');
  const fields = splitNulFields(
    runGitForBytes(repo, env, ['log', '--ignore-missing', ...options, ...format, '--stdin'], { input }),
  );
  const commits: Commit[] = [];
  for (let n = 0; n < fields.length; n++) {
    const field = (fields[n] as string).trim();
    if (field.startsWith(':')) {
      const words = field.split(' ');
      const blob = words.at(-2) as string;
      const mode = words[(words.length - 1) / 2 - 1] as string;
      commits.at(-1)?.files.push({ path: fields[++n] as string, blob: /^0+$/.test(blob) ? undefined : blob, mode });
    } else if (field !== '') commits.push({ id: field, files: [] });
  }
  return commits;
}

/** A commit's files, each as `mode id`. */
export function readTree(repo: Repo, env: Environment, commit: string | undefined): Map<string, string> {
  const lines = commit ? splitNulFields(runGitForBytes(repo, env, ['ls-tree', '-r', '-z', '--full-tree', commit])) : [];
  return new Map(
    lines.map((line) => [line.slice(line.indexOf('\t') + 1), line.slice(0, line.indexOf('\t')).replace(/ \w+ /, ' ')]),
  );
}

function splitNulFields(output: Buffer): string[] {
  const fields: string[] = [];
  for (let start = 0, end = output.indexOf(0); end >= 0; start = end + 1, end = output.indexOf(0, start)) {
    fields.push(decodePath(output, start, end));
  }
  return fields;
}
