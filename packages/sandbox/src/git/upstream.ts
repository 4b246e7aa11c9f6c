import { join } from 'node:path';
import { readTextOrEmpty } from '../disk/files.js';
import { type Repo, readRepoConfig } from './repo.js';

const SECTION = /^[ \t]*\[branch "(.+)"\]([^[]*)/gim;
const SETTING = /^[ \t]*(remote|merge|pushremote|rebase)[ \t]*=[ \t]*(?:"(.*)"|([^\s#;]+))/gim;

/** The only git settings that are synced, as state keys. They name refs and remotes, and execute nothing. */
export function readUpstreamSettings(repo: Repo): [key: string, value: string][] {
  return [...readTextOrEmpty(join(repo.commonDir, 'config')).matchAll(SECTION)].flatMap(([, branch = '', body = '']) =>
    [...body.matchAll(SETTING)].map(([, name = '', quoteConfigValue, plain]): [string, string] => [
      `config:branch.${unescapeConfigValue(branch)}.${name.toLowerCase()}`,
      unescapeConfigValue(quoteConfigValue ?? plain ?? ''),
    ]),
  );
}

/** The branch ref of a `config:` key. */
export function getSettingBranch(key: string): string | undefined {
  return key.startsWith('config:') ? key.replace(/^config:branch\.(.*)\.\w+$/, 'refs/heads/$1') : undefined;
}

/** Whether a branch in the mirror tracks a URL, or a remote that the project does not have. */
export function tracksUnknownRemote(key: string, mirror: Map<string, string>, project: Repo): boolean {
  return ['remote', 'pushremote']
    .map((name) => mirror.get(key.replace(/\w+$/, name)) ?? '.')
    .some((remote) => remote !== '.' && !readRepoConfig(project).includes(`[remote "${remote}"]`));
}

function unescapeConfigValue(text: string): string {
  return text.replace(/\\(.)/g, '$1');
}
