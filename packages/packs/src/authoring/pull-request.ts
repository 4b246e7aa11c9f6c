import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { checkOutRevision, createGitRunner } from '../fetching/git.js';
import { runProgram, type SpawnContext } from '../fetching/program.js';
import { withTempDirectory } from '../files/temp-directory.js';
import { applyChanges, resolveRealPathInside } from '../files/tree.js';
import { readPack } from '../pack/read-pack.js';
import { mapEditsToPack, type PackEdits, type PersonaEdits } from './pack-edits.js';

interface PullRequestInput extends PersonaEdits {
  /** `owner/name` on GitHub. */
  slug: string;
  title: string;
  body: string;
}

interface GitHubRepository {
  clone_url: string;
  default_branch: string;
  owner: { login: string };
  permissions?: { push?: boolean };
}

/** Commits the edits on top of the default branch, pushes a branch upstream or to a fork, and opens a pull request. */
export async function openPullRequest(
  request: PullRequestInput,
  context: SpawnContext,
): Promise<PackEdits & { url: string }> {
  const { slug, id, title, body } = request;
  const runGh = (...args: string[]): Promise<string> => runProgram('gh', args, context);
  const upstream: GitHubRepository = JSON.parse(await runGh('api', `repos/${slug}`));
  const credentialEnv = { GIT_CONFIG_PARAMETERS: "'credential.https://github.com.helper=!gh auth git-credential'" };
  const authenticatedContext = { ...context, env: { ...context.env, ...credentialEnv } };
  return withTempDirectory(async (clone) => {
    await checkOutRevision({ url: upstream.clone_url }, clone, authenticatedContext);
    const pack = readPack(resolveRealPathInside(join(clone, request.directory), clone), slug, { label: slug });
    const { changes, ...edits } = await mapEditsToPack(pack, request);
    applyChanges(pack.root, changes);

    const git = createGitRunner(clone, authenticatedContext);
    await git('add', '--all');
    await git('commit', '--quiet', `--message=${title}`);
    const branch = `agentworkforce/${id}-${(await git('rev-parse', '--short=8', 'HEAD')).trim()}`;
    const headRepository: GitHubRepository = upstream.permissions?.push
      ? upstream
      : JSON.parse(await runGh('api', '--method=POST', `repos/${slug}/forks`));
    const pushBranch = (): Promise<string> =>
      git('push', '--quiet', '--', headRepository.clone_url, `HEAD:refs/heads/${branch}`);
    // GitHub creates forks asynchronously, so retry a failed push to a fork once.
    await pushBranch().catch((error) =>
      headRepository === upstream ? Promise.reject(error) : sleep(5000).then(pushBranch),
    );
    const head = headRepository === upstream ? branch : `${headRepository.owner.login}:${branch}`;
    const flags = { repo: slug, base: upstream.default_branch, head, title, body };
    const url = await runGh('pr', 'create', ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`));
    return { ...edits, url: url.trim() };
  });
}
