// npm runs this when installing from a git URL or packing a checkout. The build needs pnpm, which may be missing.
import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const { name, packageManager } = JSON.parse(readFileSync('package.json', 'utf8'));

if (existsSync('packages/cli/dist/cli.js')) undoLinkToClone();
else if (!process.env.npm_config_user_agent?.startsWith('pnpm')) build();

function build() {
  // A global install exports npm settings that must not apply to the build.
  const inherited = /^npm_config_(global|location|prefix|omit|production|dry_run)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([key]) => !inherited.test(key)));
  // Redirect to stderr: stdout is reserved for npm's own output.
  const run = (command, ...args) =>
    execFileSync(command, args, { env: { ...env, CI: 'true' }, stdio: ['ignore', 2, 2] });
  const buildOnly = ['--filter=!@agentworkforce/testkit', '--frozen-lockfile', '--ignore-scripts', '--prod=false'];
  run('npm', 'exec', '--yes', '--', packageManager, 'install', ...buildOnly);
  run(process.execPath, '--import=tsx', 'scripts/build.ts', 'cli');
}

/**
 * For `npm install --global <git URL>`, npm prepares its temporary clone with a second global install, which leaves a
 * symlink to the clone at the install path. npm would unpack through that symlink, and then delete the clone.
 */
function undoLinkToClone() {
  const installed = join(process.env.npm_config_global_prefix ?? '', 'lib/node_modules', name);
  const isClone = /[/\\]_cacache[/\\]tmp[/\\]git-clone/.test(process.cwd());
  if (!isClone || !existsSync(installed) || !lstatSync(installed).isSymbolicLink()) return;
  if (realpathSync(installed) !== process.cwd()) return;
  unlinkSync(installed);
  mkdirSync(installed);
}
