import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { test, vi } from 'vitest';
import { collectGarbage, recoverSessions } from '../src/index.js';
import { createFixture, readTree } from './fixture.js';
import { forEachCase, type SeededRandom } from './seeded.js';

/**
 * A kill, in process: from the chosen write on, nothing that the sandbox does reaches the disk or starts a program,
 * its clean-up included. `fuse` counts the writes that are left.
 */
const killSwitch = vi.hoisted(() => {
  const state = { fuse: Number.POSITIVE_INFINITY };
  const makeKillable = (module: Record<string, unknown>, names: RegExp) => {
    const wrapped = Object.entries(module)
      .filter(([name]) => names.test(name))
      .map(([name, original]) => [
        name,
        (...args: unknown[]) => {
          const call = original as (...values: unknown[]) => unknown;
          const isLast = --state.fuse === -1;
          if (isLast && /^(write|append)File/.test(name))
            call(args[0], Buffer.from(args[1] as string).subarray(0, 9), args[2]);
          if (state.fuse < 0) throw new Error('killed');
          return call(...args);
        },
      ]);
    return { ...module, ...Object.fromEntries(wrapped) };
  };
  return Object.assign(state, { mortal: makeKillable });
});
vi.mock('node:fs', async (original) =>
  killSwitch.mortal(
    await original(),
    /^(writeFile|appendFile|copyFile|rename|link|symlink|unlink|mkdir|rmdir|chmod|l?utimes|write|fchmod)Sync$/,
  ),
);
vi.mock('node:child_process', async (original) => killSwitch.mortal(await original(), /^spawnSync$/));
// No process runs in these sessions, so there is none to look for.
vi.mock('../src/guard/session-processes.js', () => ({
  SESSION_ENV_VAR: 'SESSION',
  killSessionProcesses: () => {},
}));

/** Git-ignored: a directory that only has a tool's name, build output, a cache, dependencies, and a database. */
const IGNORED_PATHS = ['env/x', 'dist/x.md', '.cache/x', 'node_modules/p/x', 'dev.db', 'dev.db-wal'];
const PATHS = ['a', 'b', 'd', 'd/a', 'd/e/f', 'new', 'new/g', 'locked', 'secret'];
const MARKS = /<\w+ \d+>/g;
const LINES = Array.from({ length: 9 }, (_, n) => `line ${n}\n`).join('');

/** Every marked line that someone wrote and nobody has knowingly removed, and every commit made. */
class Ledger {
  readonly lines = new Set<string>();
  /** The lines that the agent wrote or moved. */
  readonly agents = new Set<string>();
  readonly commits: string[] = [];
  readonly log: string[] = [];
  private readonly descriptors = new Map<number, string>();

  constructor(
    private readonly dice: SeededRandom,
    private readonly env: Record<string, string>,
  ) {}

  act(who: string, root: string): void {
    const { pick, below, chance } = this.dice;
    const path = pick(chance(0.3) ? IGNORED_PATHS : PATHS);
    const other = pick(chance(0.1) ? IGNORED_PATHS : PATHS);
    const [file, mark] = [join(root, path), `<${who} ${this.log.length}>`];
    const kind = chance(0.06)
      ? 'commit'
      : pick(['insert', 'insert', 'insert', 'replace', 'remove', 'rename', 'truncate'] as const);
    this.log.push(`${who}: ${kind} ${path} ${kind === 'rename' ? other : mark}`);
    const before = listMarkers(root);
    try {
      if (kind === 'remove') fs.rmSync(file, { recursive: true });
      else if (kind === 'truncate') fs.truncateSync(file, below(40));
      else if (kind === 'rename') {
        fs.renameSync(file, join(root, other));
        const moved = Object.entries(readTree(root)).filter(([name]) => `${name}/`.startsWith(`${other}/`));
        if (who === 'agent') for (const line of moved.join().match(MARKS) ?? []) this.agents.add(line);
      } else if (kind === 'commit') {
        const script = `git add -A && git commit -qm '${mark}'`;
        execFileSync('/bin/sh', ['-c', script], { cwd: root, env: this.env, stdio: 'ignore' });
        this.commits.push(mark);
      } else {
        const lines = kind === 'insert' && fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n') : [''];
        lines.splice(below(lines.length), 0, mark);
        fs.mkdirSync(dirname(file), { recursive: true });
        fs.writeFileSync(file, lines.join('\n'));
        this.lines.add(mark);
        if (who === 'agent') this.agents.add(mark);
      }
    } catch {
      this.log.push('  (not possible)');
    }
    const after = listMarkers(root);
    for (const line of before) if (!after.has(line)) this.lines.delete(line);
    // Only the user may unlink a file that is open. Its later lines would be lost without a sandbox too.
    if (who === 'user') this.closeDescriptors((descriptor) => isUnlinked(descriptor) || kind === 'rename');
  }

  /** A program of the user's opens a file, or appends to one that it has kept open. */
  useOpenFile(project: string): void {
    const { pick, chance } = this.dice;
    const path = pick(['a', 'd/a', 'env/x', 'dev.db']);
    if (!fs.existsSync(join(project, path)) || !fs.statSync(join(project, path)).isFile()) return;
    const flags = pick(['a', 'a', 'r']);
    if (chance(0.2)) this.closeDescriptors(() => true);
    this.log.push(`program: open ${path} (${flags})`);
    this.descriptors.set(fs.openSync(join(project, path), flags), flags);
    this.appendToOpenFiles();
  }

  appendToOpenFiles(): void {
    for (const [descriptor, flags] of this.descriptors) {
      if (isUnlinked(descriptor)) throw new Error(`${this.log.join('\n')}\nan open file was replaced`);
      if (flags !== 'a') continue;
      const mark = `<program ${this.log.length}>`;
      this.log.push(`program: append ${mark}`);
      fs.writeSync(descriptor, `${mark}\n`);
      this.lines.add(mark);
    }
  }

  closeDescriptors(shouldClose: (descriptor: number) => boolean): void {
    for (const descriptor of [...this.descriptors.keys()].filter(shouldClose)) {
      fs.closeSync(descriptor);
      this.descriptors.delete(descriptor);
    }
  }
}

function isUnlinked(descriptor: number): boolean {
  try {
    return fs.fstatSync(descriptor).nlink === 0;
  } catch {
    // FUSE reports ESTALE.
    return true;
  }
}

/** A draft that a kill left behind is no place for a line: recovery removes it. */
function listMarkers(...roots: string[]): Set<string> {
  return new Set(
    roots.flatMap(
      (root) =>
        Object.entries(readTree(root))
          .filter(([path]) => !path.includes('.agentworkforce-draft'))
          .join()
          .match(MARKS) ?? [],
    ),
  );
}

test('nothing is lost when user and agent edit in turn and the launcher is killed at any point', {
  timeout: 0,
}, async () => {
  const template = createFixture({
    a: LINES,
    b: LINES,
    'd/a': LINES,
    'd/e/f': LINES,
    locked: LINES,
    '.gitignore': 'secret\nenv\ndist\n.cache\nnode_modules\ndev.db*\n',
    'package.json': { scripts: { build: 'tsc' } },
    'env/x': LINES,
    'node_modules/p/x': LINES,
    'dev.db': LINES,
    keep: '',
  });

  await forEachCase(100, template.root, async (random, root) => {
    const { project, home, env, open } = createFixture({}, { root, git: false });
    const ledger = new Ledger(random, env);
    const rules = random.chance(0.3) ? { readonly: ['locked'], hidden: ['secret'] } : {};
    const kept: string[] = [];
    /** Runs a step of the launcher, perhaps killing it. Gives false when it died. */
    const runKillable = async (name: string, probability: number, writes: number, step: () => unknown) => {
      killSwitch.fuse = random.chance(probability) ? random.below(writes) : Number.POSITIVE_INFINITY;
      ledger.log.push(`${name} (fuse ${killSwitch.fuse})`);
      await (async () => step())().catch((error) => {
        if (killSwitch.fuse >= 0) throw error;
      });
      const isAlive = killSwitch.fuse >= 0;
      if (isAlive) killSwitch.fuse = Number.POSITIVE_INFINITY;
      return isAlive;
    };
    const cleanUpAfterKill = () => {
      killSwitch.fuse = Number.POSITIVE_INFINITY;
      ledger.log.push('  killed');
      const names = fs.existsSync(home) ? fs.readdirSync(home, { recursive: true, encoding: 'utf8' }) : [];
      for (const name of names.filter((path) => /^mirrors\/[^/]+\/(writing\.lock|[^/]+\/lock)(\.pipe)?$/.test(path)))
        fs.rmSync(join(home, name));
    };

    for (let launches = 1 + random.below(2); launches > 0; launches--) {
      let sandbox: Awaited<ReturnType<typeof open>> | undefined;
      let isAlive = await runKillable('open', 0.2, 70, async () => (sandbox = await open(rules)));
      for (let steps = sandbox ? 3 + random.below(10) : 0; steps > 0 && isAlive; steps--) {
        const turn = random.pick(['user', 'agent', 'agent', 'agent', 'sync', 'sync', 'program']);
        if (turn === 'sync') isAlive = await runKillable('sync', 0.25, 30, () => sandbox?.sync());
        else if (turn === 'program') ledger.useOpenFile(project);
        else ledger.act(turn, turn === 'user' ? project : (sandbox?.mirror as string));
      }
      if (isAlive) isAlive = await runKillable('finalize', 0.5, 40, () => sandbox?.finalize());
      // Stops the dead launcher's timers. It can write nothing.
      else await sandbox?.finalize().catch(() => {});
      if (!isAlive) cleanUpAfterKill();
      if (random.chance(0.4)) ledger.act('user', project);
      if (random.chance(0.3) && !(await runKillable('recover', 0.6, 30, () => recoverSessions(home, env))))
        cleanUpAfterKill();
      ledger.appendToOpenFiles();
      if (random.chance(0.4) && !(await runKillable('gc', 0.3, 60, () => collectGarbage(home, { maxAgeDays: 0 }))))
        cleanUpAfterKill();
    }
    const unsettled = recoverSessions(home, env).filter((settlement) => settlement.unsettled);
    ledger.appendToOpenFiles();
    ledger.closeDescriptors(() => true);

    const sessions = join(home, 'sessions');
    for (const id of fs.existsSync(sessions) ? fs.readdirSync(sessions) : []) {
      kept.push(
        ...fs
          .readdirSync(join(sessions, id))
          .flatMap((name) => (name.startsWith('set-aside') ? join(sessions, id, name) : [])),
      );
    }
    const history =
      ledger.commits.length > 0
        ? execFileSync('git', ['log', '--all', '--patch'], { cwd: project, env, encoding: 'utf8' })
        : '';
    const [inProject, setAside] = [listMarkers(project), listMarkers(...kept)];
    const lost = [
      // The user's lines must be in the project itself; the agent's may also be set aside or on a branch.
      ...[...ledger.lines].filter(
        (line) => !inProject.has(line) && (!ledger.agents.has(line) || !(setAside.has(line) || history.includes(line))),
      ),
      ...ledger.commits.filter((mark) => !history.includes(`    ${mark}`)),
    ];
    const litter = [...Object.keys(readTree(project)), ...fs.readdirSync(join(project, '.git'))].filter((path) =>
      /agentworkforce|\.lock$/.test(path),
    );
    if (lost.length + litter.length + unsettled.length > 0)
      throw new Error(`${ledger.log.join('\n')}\n${JSON.stringify({ lost, litter, unsettled })}`);
  });
});
