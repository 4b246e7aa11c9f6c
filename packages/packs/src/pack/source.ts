import { relative } from 'node:path';
import {
  expandPath,
  type GitPlace,
  isGitRevision,
  parseGitUrl,
  parseNpmSpec,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { BUILT_IN_PACK_NAMES } from '../generated/built-in-pack-names.js';

export type PackSource =
  | { kind: 'built-in'; name: string }
  | { kind: 'path'; path: string }
  | { kind: 'npm'; name: string; range?: string }
  | { kind: 'url'; url: string }
  | { kind: 'git'; git: GitPlace };

const TARBALL_PATTERN = /\.(tgz|tar|tar\.gz)$/i;

/** Parses `sourceSpec`. A relative path is resolved against `base`. */
export function parsePackSource(sourceSpec: string, base: string, userHome: string): PackSource {
  if (BUILT_IN_PACK_NAMES.includes(sourceSpec)) return { kind: 'built-in', name: sourceSpec };
  if (
    /^(\.|\/|~\/|file:(?!\/\/))/.test(sourceSpec) ||
    (TARBALL_PATTERN.test(sourceSpec) && !sourceSpec.includes(':'))
  ) {
    return { kind: 'path', path: expandPath(sourceSpec.replace(/^file:/, ''), base, userHome) };
  }
  if (/^https?:\/\/[^\s@/]+\/[^\s#]+$/.test(sourceSpec) && TARBALL_PATTERN.test(sourceSpec))
    return { kind: 'url', url: sourceSpec };
  const spec = parseNpmSpec(sourceSpec.replace(/^npm:/, ''));
  if (spec) return { kind: 'npm', ...spec };
  const [location = '', revision, ...rest] = sourceSpec.split('#');
  const git = parseGitUrl(location.replace(/^(?:github:)?(\w[\w.-]*\/[\w.-]+)$/, 'https://github.com/$1'));
  if (git && rest.length === 0 && (revision === undefined || isGitRevision(revision))) {
    return { kind: 'git', git: { ...git, revision: revision ?? git.revision } };
  }
  if (/^[\w+]+:\/\/[^/]*@/.test(sourceSpec)) {
    throw new WorkforceError(
      'invalid-source',
      "the pack's URL contains credentials, which would be stored in the lockfile",
      {
        hint: "Remove them from the URL, and use git's credential helper or .npmrc.",
      },
    );
  }
  throw new WorkforceError('invalid-source', `unknown pack source "${sourceSpec}"`, {
    hint: `Use ${BUILT_IN_PACK_NAMES.join(', ')}, an npm package, ./directory, a tarball, a git URL or owner/repo.`,
  });
}

/**
 * Formats the source for the lockfile. A path is made relative to `projectRoot`, if set, so that it is valid in every
 * checkout. An exact npm version becomes a `>=` range, so that `update` can upgrade it.
 */
export function formatLockedSource(sourceSpec: string, source: PackSource, projectRoot: string | undefined): string {
  if (source.kind === 'npm') return sourceSpec.replace(/(?<=.@)[=v]?(\d+\.\d+\.\d+[\w.+-]*)$/, '>=$1');
  if (source.kind !== 'path') return sourceSpec;
  if (!projectRoot) return source.path;
  const path = relative(projectRoot, source.path);
  return /^\.\.(\/|$)/.test(path) ? path : `./${path}`;
}
