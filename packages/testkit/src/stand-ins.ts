import { appendFileSync, chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Machine } from './machine.js';
import { type Files, git, readText, repo, writeFiles } from './scratch.js';

/** A repository that a machine's git finds at a URL. */
export interface HostedRepository {
  dir: string;
  /** Commits the files, and returns the commit. */
  commit(files: Files): string;
}

export function hostRepository({ root, home }: Machine, url: string, files: Files): HostedRepository {
  const dir = repo(files, join(root, 'hosted', url.replace(/\W+/g, '-')));
  const names = [url, `${url}.git`].map((name) => `\tinsteadOf = ${name}\n`).join('');
  const identity = '[user]\n\tname = Test\n\temail = test@example.invalid\n';
  // Only the rewritten URLs can be reached, so a mistake in a test never goes to a real host.
  const protocols = '[protocol]\n\tallow = never\n[protocol "file"]\n\tallow = always\n';
  appendFileSync(join(home, '.gitconfig'), `[url "file://${dir}"]\n${names}${protocols}${identity}`);
  return {
    dir,
    commit(changed) {
      writeFiles(dir, changed);
      git(dir, 'add', '--all');
      git(dir, 'commit', '--quiet', '--message=Change');
      return git(dir, 'rev-parse', 'HEAD');
    },
  };
}

/** Puts a shell script on a machine's PATH, and returns a function that gives the arguments of each of its runs. */
export function standIn({ bin }: Machine, name: string, script: string): () => string[] {
  const log = join(bin, `${name}.log`);
  writeFiles(bin, { [name]: `#!/bin/sh\necho "$*" >> '${log}'\n${script}\n` });
  chmodSync(join(bin, name), 0o755);
  return () => (existsSync(log) ? readText(log).trimEnd().split('\n') : []);
}

/**
 * A script that behaves as `prpm install <name>[@version] --as claude` does. Its registry is the folder `prpm` in the
 * machine's root, where `<scope>/<name>/<version>/` holds what an install writes below `.claude/`.
 */
export function prpmScript({ root }: Machine): string {
  return `
    [ "$1 $3 $4" = "install --as claude" ] || exit 2
    name=$(echo "$2" | sed -E 's/(.)@.*/\\1/'); version=\${2#"$name"}; version=\${version#@}
    [ -d "${root}/prpm/$name" ] || { echo "Installation failed: Package not found" >&2; exit 1; }
    version=\${version:-$(ls "${root}/prpm/$name" | tail -n 1)}
    cp -R "${root}/prpm/$name/$version" .claude
    echo "{\\"packages\\": {\\"$name#claude\\": {\\"version\\": \\"$version\\"}}, \\"generated\\": \\"$$\\"}" > prpm.lock`;
}

/** As `prpmScript`, for `clawhub --workdir <dir> --dir skills --no-input install <slug> [--version <version>]`. */
export function clawhubScript({ root }: Machine): string {
  return `
    version=\${9:-$(ls "${root}/clawhub/$7" | tail -n 1)}
    mkdir -p "$2/.clawhub" "$2/$4/$7/.clawhub"
    cp -R "${root}/clawhub/$7/$version/." "$2/$4/$7"
    echo "{\\"installedAt\\": $$}" > "$2/$4/$7/.clawhub/origin.json"
    echo "{\\"version\\": 1, \\"skills\\": {\\"$7\\": {\\"version\\": \\"$version\\"}}}" > "$2/.clawhub/lock.json"`;
}
