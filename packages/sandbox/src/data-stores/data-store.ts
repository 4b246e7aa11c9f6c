import { joinRelative, listFilesRecursively, lstatIfExists, readDirectoryIfExists, toDiskPath } from '../disk/paths.js';
import { ignoreErrors } from '../errors.js';
import { formatHolder } from '../open-files/holder.js';
import type { OpenFiles } from '../open-files/open-files.js';

/** Files that are valid only together: a database with its side files, or a server's data directory. */
export interface DataStore {
  kind: 'database' | 'directory';
  /** The main file or the directory, relative to the project's root. */
  path: string;
}

/** SQLite's three, and DuckDB's. */
const SIDE_FILE_SUFFIXES = ['-wal', '-shm', '-journal', '.wal'];
const SIDE_FILE = /(?<=[^/])(?:-wal|-shm|-journal|\.wal)$/;
const DATABASE_FILE = /\.(?:db3?|sqlite3?|duckdb)$/i;

/** A directory is a data directory if it has all names of one row. */
const DATA_DIRECTORY_MARKERS = [
  ['PG_VERSION', 'global'], // PostgreSQL
  ['ibdata1'], // MySQL, MariaDB
  ['WiredTiger'], // MongoDB
  ['CURRENT', 'LOCK'], // LevelDB, RocksDB
  ['data.mdb', 'lock.mdb'], // LMDB
  ['appendonly.aof.manifest'], // Redis, Valkey
];

export function hasDatabaseExtension(path: string): boolean {
  return DATABASE_FILE.test(path);
}

/** The main file's path, if `path` is named like a side file. */
export function getMainFile(path: string): string | undefined {
  return SIDE_FILE.test(path) ? path.replace(SIDE_FILE, '') : undefined;
}

/** A reader of a SQLite database leaves its shared memory and an empty log behind. */
export function holdsNoData(path: string, size: number | undefined): boolean {
  return path.endsWith('-shm') || (size === 0 && path.endsWith('-wal'));
}

export function isDataDirectory(hasEntry: (name: string) => boolean): boolean {
  return DATA_DIRECTORY_MARKERS.some((names) => names.every(hasEntry));
}

/** The paths that a database's files can have, the main file first. */
export function listDatabasePaths(mainFile: string): string[] {
  return [mainFile, ...SIDE_FILE_SUFFIXES.map((suffix) => mainFile + suffix)];
}

/** The store's files that exist below `root`. */
export function listStoreFiles(root: string, { kind, path }: DataStore): string[] {
  if (kind === 'directory')
    return lstatIfExists(toDiskPath(root, path))?.isDirectory() ? listFilesRecursively(root, path) : [];
  return listDatabasePaths(path).filter((file) => lstatIfExists(toDiskPath(root, file))?.isFile());
}

/**
 * Why the store counts as in use below `root`, if it does. Unless `holdersAreVisible`, a store whose locks cannot be
 * inspected counts as in use when its files suggest so.
 */
export function findUseReason(
  openFiles: OpenFiles,
  root: string,
  store: DataStore,
  { holdersAreVisible = false } = {},
): string | undefined {
  const stats = lstatIfExists(toDiskPath(root, store.path));
  if (!stats) return undefined;
  const isDirectory = store.kind === 'directory';
  const paths = isDirectory
    ? readDirectoryIfExists(toDiskPath(root, store.path)).map((name) => joinRelative(store.path, name))
    : listStoreFiles(root, store);
  // PostgreSQL keeps no top-level file open or locked.
  const pidFile = joinRelative(store.path, 'postmaster.pid');
  if (paths.includes(pidFile)) return 'its server is running (postmaster.pid exists)';
  openFiles.prefetch(root, paths);
  for (const path of paths) {
    const holder = ignoreErrors(() => openFiles.findHolder(root, path, { isLockable: !holdersAreVisible }));
    if (holder) return formatHolder(holder);
  }
  if (holdersAreVisible && openFiles.isAvailable) return undefined;
  const isPostgres = paths.includes(joinRelative(store.path, 'PG_VERSION'));
  const looksActive = isDirectory ? !isPostgres : paths.length > 1;
  if (looksActive ? openFiles.seesLocks(stats) : isPostgres || holdersAreVisible || openFiles.isAvailable)
    return undefined;
  return 'it may be open in a process that cannot be inspected';
}
