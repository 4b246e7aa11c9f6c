import { execFileSync } from 'node:child_process';
import { chmodSync, closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { findPostgresDirectory, startSqliteServer } from '@agentworkforce/testkit/programs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findSession, undoSession } from '../src/index.js';
import { createFixture } from './fixture.js';

const FILES = { '.gitignore': 'data\n', 'data/keep': '', 'app.js': '' };
const CHECK = 'pragma integrity_check; select count(*) from events';
const query = (sql: string, file = 'data/dev.db') => `sqlite3 '${file}' '${sql}'`;

describe.each(['wal', 'delete'])('a SQLite database in journal mode %s', (journalMode) => {
  test('a query gets a consistent copy, and changes nothing', async () => {
    const { project, session, user } = createFixture(FILES);
    const server = await startSqliteServer(join(project, 'data/dev.db'), { journalMode });
    for (const _ of [1, 2, 3]) {
      const result = await session(query('pragma integrity_check; select count(*) >= 20 from events'));
      expect(result).toMatchObject({ output: 'ok\n1', changedFiles: [], setAside: [], warnings: [] });
    }
    const rowCount = await server.stop();
    expect(user(query(CHECK))).toBe(`ok\n${rowCount}`);
  });

  test.each([0.01, 3600])(
    'with a write every %d s, a migration is saved and every row stays',
    async (intervalSeconds) => {
      const { project, open, user } = createFixture(FILES);
      const server = await startSqliteServer(join(project, 'data/dev.db'), { journalMode, intervalSeconds });
      const sandbox = await open();
      sandbox.agent(`${query('create table migrated(x)')}; echo edit > app.js`);
      sandbox.sync();
      const { changedFiles, setAside } = await sandbox.finalize();
      const rowCount = await server.stop();
      expect([changedFiles, user(query(CHECK)), user(query('.tables'))]).toEqual([
        ['app.js'],
        `ok\n${rowCount}`,
        'events',
      ]);
      expect(setAside).toMatchObject([{ path: 'data/dev.db', reason: expect.stringContaining(`(pid ${server.pid})`) }]);
      expect(user(query('pragma integrity_check; select count(*) from migrated', setAside[0].keptAt))).toBe('ok\n0');
    },
  );

  test('a migration is synced, and can be undone, once an idle server has stopped', async () => {
    const { project, home, env, open, user } = createFixture(FILES);
    const server = await startSqliteServer(join(project, 'data/dev.db'), { journalMode, intervalSeconds: 3600 });
    const sandbox = await open();
    sandbox.agent(query('delete from events'));
    await server.stop();
    expect(await sandbox.finalize()).toMatchObject({ changedFiles: ['data/dev.db'], setAside: [] });
    expect(user(query(CHECK))).toBe('ok\n0');
    undoSession(home, findSession(home), env);
    expect(user(query(CHECK))).toBe('ok\n20');
  });

  test('git clean leaves a database that is in use', async () => {
    const { project, session, user } = createFixture(FILES);
    const server = await startSqliteServer(join(project, 'data/store.sqlite3'), { journalMode });
    const { warnings } = await session('git clean -qfdx');
    const rowCount = await server.stop();
    expect(user(query(CHECK, 'data/store.sqlite3'))).toBe(`ok\n${rowCount}`);
    expect(warnings).toEqual([expect.stringContaining('data/store.sqlite3 was not deleted')]);
  });
});

test('a database without an extension is recognized by its side files', async () => {
  const { project, session, user } = createFixture(FILES);
  const server = await startSqliteServer(join(project, 'data/History'));
  expect(await session(query('select count(*) >= 20 from events', 'data/History'))).toMatchObject({
    output: '1',
    setAside: [],
  });
  const rowCount = await server.stop();
  expect(user(query(CHECK, 'data/History'))).toBe(`ok\n${rowCount}`);
});

test('the side files of a hidden database are hidden', async () => {
  const { project, session } = createFixture(FILES);
  const server = await startSqliteServer(join(project, 'data/dev.db'));
  expect((await session('ls data', { hidden: ['dev.db'] })).output).toBe('keep');
  await server.stop();
});

test("the agent's log is never combined with the user's main file", async () => {
  const { open, user } = createFixture(FILES);
  user(query('pragma journal_mode=wal; create table events(data)'));
  const sandbox = await open({ review: false });
  const crash =
    'import os, sqlite3; c = sqlite3.connect("data/dev.db"); c.execute("insert into events values (1), (2)"); c.commit(); os._exit(0)';
  sandbox.agent(`python3 -c '${crash}'`);
  user(query('insert into events values (3)'));
  const { setAside } = await sandbox.finalize();
  expect(user(`ls data; ${query(CHECK)}`)).toBe('dev.db\nkeep\nok\n1');
  expect(user(query(CHECK, setAside[0].keptAt))).toBe('ok\n2');
});

test('undo leaves a database that a server has opened since', async () => {
  const { project, home, env, session, user } = createFixture(FILES);
  await session(query('create table migrated(x)'));
  const server = await startSqliteServer(join(project, 'data/dev.db'));
  expect(undoSession(home, findSession(home), env).left).toMatchObject([{ path: 'data/dev.db' }]);
  const rowCount = await server.stop();
  expect(user(query(CHECK))).toBe(`ok\n${rowCount}`);
});

test("a database that the launcher's own process has open is not read", async () => {
  const { project, session, user } = createFixture(FILES);
  user(query('create table events(data)'));
  const descriptor = openSync(join(project, 'data/dev.db'), 'r+');
  onTestFinished(() => closeSync(descriptor));
  expect(await session('ls data')).toMatchObject({
    output: 'keep',
    warnings: ['the agent had no copy of data/dev.db: it is open in this process'],
  });
});

const postgres = findPostgresDirectory();

// The case-insensitive mount serves only root, and PostgreSQL does not run as root.
test.runIf(postgres && !process.env.TMPDIR?.endsWith('/mount'))(
  "a running PostgreSQL server's data directory is left alone",
  async () => {
    const { root, project, open, session } = createFixture(FILES);
    for (const directory of [root, join(project, 'data')]) chmodSync(directory, 0o777);
    const run = (program: string, ...args: string[]) =>
      execFileSync(join(`${postgres}`, program), args, {
        cwd: root,
        env: { PGDATA: join(project, 'data/pg'), PGHOST: root, PGUSER: 'test', PGDATABASE: 'postgres' },
        uid: process.getuid?.() || 65534,
        encoding: 'utf8',
      }).trim();
    const start = () => run('pg_ctl', 'start', '--log=log', `--options=-h '' -k ${root} -F`);
    run('initdb', '--no-sync', '--username=test', '--auth=trust');

    // The mirror has a copy from before the server starts.
    const sandbox = await open();
    start();
    try {
      run('psql', '-c', 'create table events as select generate_series(1, 1000) as id');
      sandbox.agent('echo "work_mem = 8MB" >> data/pg/postgresql.conf; rm -r data/pg/base/1 data/pg/pg_wal/0*');
      sandbox.sync();
      const { changedFiles, setAside } = await sandbox.finalize();
      expect([changedFiles, setAside.map(({ path }) => path)]).toEqual([[], ['data/pg']]);
      expect(await session('ls data; rm -r data')).toMatchObject({
        output: 'keep',
        changedFiles: ['data/keep'],
        warnings: [expect.stringContaining('the agent had no copy of data/pg: its server is running')],
      });
      run('psql', '-c', 'insert into events values (0)');
      run('pg_ctl', 'stop', '--mode=immediate');
      start();
      expect(run('psql', '-Atc', 'select count(*) from events')).toBe('1001');
    } finally {
      run('pg_ctl', 'stop', '--mode=immediate');
    }
  },
);
