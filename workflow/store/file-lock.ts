import { accessSync, constants, lstatSync, truncateSync, writeFileSync } from "node:fs";
import type * as Sqlite from "node:sqlite";
import { errorCode, refuse } from "../refusal.ts";

// Node exposes the file locks of the operating system only through SQLite. A lock file is an empty database.
// POSIX releases a process's lock when it closes any descriptor of that file, so no other module may open one.

const SQLITE_BUSY = 5;
const SQLITE_CORRUPT = 11;
const SQLITE_NOTADB = 26;

/** An exclusive lock. It ends with `release` or with this process, and must stay referenced until then. */
export interface FileLock {
  /** False once the lock file has been deleted, as by `git clean`: another process can then lock a new one. */
  isHeld(): boolean;
  release(): void;
}

let sqlite: typeof Sqlite | undefined;

/** Node 22 emits an ExperimentalWarning when the module is loaded. */
function loadSqlite(): typeof Sqlite {
  // oxlint-disable-next-line typescript/unbound-method
  const { emitWarning } = process;
  process.emitWarning = () => undefined;
  try {
    return process.getBuiltinModule("node:sqlite");
  } finally {
    process.emitWarning = emitWarning;
  }
}

function openDatabase(path: string, readOnly: boolean): Sqlite.DatabaseSync {
  sqlite ??= loadSqlite();
  return new sqlite.DatabaseSync(path, { readOnly });
}

const getSqliteCode = (error: unknown): number | undefined => (error as { errcode?: number }).errcode;
const getStats = (path: string) => lstatSync(path, { bigint: true, throwIfNoEntry: false });

function refuseLockFile(path: string, reason: string): never {
  return refuse(
    "file-system",
    `Cannot lock ${path}: ${reason}.`,
    "Delete it while no Trama command is running. Trama creates it again.",
  );
}

/** Creates the lock file if it is missing. Returns undefined if the lock is not available now. */
export function tryLockFile(path: string): FileLock | undefined {
  let database: Sqlite.DatabaseSync | undefined;
  let inode: bigint | undefined;
  const isHeld = (): boolean => inode !== undefined && getStats(path)?.ino === inode;
  try {
    if (!getStats(path)) writeFileSync(path, "", { flag: "wx" });
    const stats = lstatSync(path, { bigint: true });
    if (!stats.isFile()) refuseLockFile(path, "it is not a regular file");
    inode = stats.ino;
    // SQLite would open an unwritable file read-only, and take a shared lock without an error.
    accessSync(path, constants.R_OK | constants.W_OK);
    const connection = (database = openDatabase(path, false));
    connection.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
    if (isHeld()) return { isHeld, release: () => connection.close() };
    connection.close();
  } catch (error) {
    database?.close();
    const sqliteCode = getSqliteCode(error);
    if (sqliteCode === undefined) {
      if (errorCode(error) !== "EEXIST" && errorCode(error) !== "ENOENT") throw error;
    } else if (sqliteCode !== SQLITE_BUSY && isHeld()) {
      if (sqliteCode !== SQLITE_NOTADB && sqliteCode !== SQLITE_CORRUPT)
        refuseLockFile(path, (error as Error).message);
      // Truncating keeps the inode, so all processes still lock the same file.
      truncateSync(path);
    }
  }
  return undefined;
}

/** Whether any process holds the lock on `path`; undefined if the file is missing or unreadable. Writes nothing. */
export function isFileLocked(path: string): boolean | undefined {
  let database: Sqlite.DatabaseSync | undefined;
  try {
    if (!getStats(path)?.isFile()) return undefined;
    database = openDatabase(path, true);
    database.exec("PRAGMA schema_version");
    return false;
  } catch (error) {
    return getSqliteCode(error) === SQLITE_BUSY ? true : database && false;
  } finally {
    database?.close();
  }
}
