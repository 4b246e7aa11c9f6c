import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

/** The first of `directories` that has the executable `name`. On CI a missing one is an error, so no test is skipped. */
export function findToolDirectory(
  name: string,
  directories: (string | undefined)[] = ['/usr/bin'],
): string | undefined {
  const directory = directories.find((candidate) => candidate && existsSync(join(candidate, name)));
  if (!directory && process.env.REQUIRE_TEST_TOOLS) throw new Error(`expected ${name} in ${directories.join(', ')}`);
  return directory;
}

export function findPostgresDirectory(): string | undefined {
  const root = '/usr/lib/postgresql';
  return findToolDirectory(
    'initdb',
    existsSync(root) ? readdirSync(root).map((version) => join(root, version, 'bin')) : [],
  );
}

export interface SqliteServer {
  pid: number;
  /** Closes the connection, and returns how many rows it has committed. */
  stop(): Promise<number>;
}

const SQLITE_SERVER = `
import select, sqlite3, sys
path, journal_mode, interval = sys.argv[1:]
connection = sqlite3.connect(path, isolation_level=None, timeout=30)
connection.executescript(f"pragma journal_mode={journal_mode}; pragma synchronous=normal; pragma wal_autocheckpoint=50; create table events(data)")
row_count = 0
def insert():
    global row_count
    connection.execute("insert into events values (randomblob(500))")
    row_count += 1
for _ in range(20): insert()
print("ready", flush=True)
while not select.select([sys.stdin], [], [], float(interval))[0]: insert()
if float(interval) < 60: insert()
connection.close()
print(row_count)`;

/** Starts a process that creates a SQLite database with 20 rows in `events`, and adds one every `intervalSeconds`. */
export async function startSqliteServer(
  path: string,
  { journalMode = 'wal', intervalSeconds = 0.01, uid = process.getuid?.() } = {},
): Promise<SqliteServer> {
  const args = ['-c', SQLITE_SERVER, path, journalMode, `${intervalSeconds}`];
  const child: ChildProcess = spawn('/usr/bin/python3', args, { uid, env: {}, stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface({ input: child.stdout as NodeJS.ReadableStream })[Symbol.asyncIterator]();
  const closed = once(child, 'close');
  await lines.next();
  return {
    pid: child.pid as number,
    async stop() {
      child.stdin?.end();
      const { value } = await lines.next();
      await closed;
      return Number(value);
    },
  };
}
