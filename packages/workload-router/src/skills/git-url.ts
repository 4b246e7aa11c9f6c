/** A git repository, and a place in it. */
export interface GitPlace {
  url: string;
  /** A branch, tag or commit. The default is the repository's HEAD. */
  revision?: string;
  path?: string;
}

const HOST = String.raw`\w[\w.-]*`;
const PATH = String.raw`[\w~/][\w.~/%+-]*`;
// No form has room for a password, which would end up in the lock, and none can start with a dash.
const REMOTE = new RegExp(
  String.raw`^(?:(?:https?|git)://${HOST}(?::\d+)?/|ssh://(?:${HOST}@)?${HOST}(?::\d+)?/|${HOST}@${HOST}:|file:///)${PATH}$`,
);
const GITHUB_PAGE = /^(https:\/\/github\.com\/[^/]+\/[^/]+)\/(?:tree|blob)\/([^/]+)(?:\/(.+))?$/;
const GITLAB_PAGE = /^(https:\/\/.+?)\/-\/(?:tree|blob)\/([^/]+)(?:\/(.+))?$/;
const FORGE = /^https:\/\/((github\.com|bitbucket\.org|codeberg\.org)\/[^/]+\/[^/]+|gitlab\.com\/[^/]+\/.+)$/;

/** Reads a clone URL, or the address of a folder on GitHub or GitLab. Other web addresses are not repositories. */
export function parseGitUrl(written: string): GitPlace | undefined {
  const url = written.replace(/^git\+/, '').replace(/\/$/, '');
  if (!REMOTE.test(url)) return undefined;
  const [, repository, revision = '', path] = GITHUB_PAGE.exec(url) ?? GITLAB_PAGE.exec(url) ?? [];
  if (repository) {
    if (!isGitRevision(revision) || path?.split('/').includes('..')) return undefined;
    return { url: repository, revision, ...(path && { path: path.replaceAll('%20', ' ') }) };
  }
  const isRepository = !url.startsWith('http') || written.startsWith('git+') || url.endsWith('.git') || FORGE.test(url);
  return isRepository ? { url } : undefined;
}

/** Whether git would take the text as one branch, tag or commit, and never as an option or a refspec. */
export function isGitRevision(text: string): boolean {
  return /^\w[\w./+@-]*$/.test(text);
}
