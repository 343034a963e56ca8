// Intercepts the synchronous calls that change the disk. Tests import it, or preload it into the command with:
//   INTERRUPT_AT        the name of an `fs` function, before each call of which the process is interrupted
//   INTERRUPT_WITH      `kill`, or the path of a file until whose creation the process pauses
//   SNAPSHOT_DIRECTORY  receives a copy of the working directory before each change, numbered from 1
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const { join } = require("node:path");

const FUNCTION_NAMES = [
  "writeFileSync",
  "renameSync",
  "rmSync",
  "rmdirSync",
  "mkdirSync",
  "mkdtempSync",
  "chmodSync",
];

/** Calls `onWrite(index, functionName, args)` before each change. Returns the function that restores `fs`. */
function interceptWrites(onWrite) {
  const originals = Object.fromEntries(FUNCTION_NAMES.map((name) => [name, fs[name]]));
  let writeCount = 0;
  let isNested = false;
  for (const [name, original] of Object.entries(originals))
    fs[name] = (...args) => {
      const isNoOp = name === "mkdirSync" && fs.existsSync(args[0]);
      if (isNested || isNoOp || /[\\/](cache|locks)\b/.test(args[0])) return original(...args);
      isNested = true;
      try {
        onWrite(++writeCount, name, args);
        return original(...args);
      } finally {
        isNested = false;
      }
    };
  syncBuiltinESMExports();
  return () => {
    Object.assign(fs, originals);
    syncBuiltinESMExports();
  };
}

const createDiskFullError = (syscall) =>
  Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC", syscall });

/** Fails the change for which `selector` is the index or returns true. Returns the function that restores `fs`. */
const failWrite = (selector) =>
  interceptWrites((index, name, args) => {
    if (typeof selector === "number" ? index === selector : selector(name, args))
      throw createDiskFullError(name);
  });

const { INTERRUPT_AT, INTERRUPT_WITH, SNAPSHOT_DIRECTORY } = process.env;

if (SNAPSHOT_DIRECTORY)
  interceptWrites((index) => fs.cpSync(".", join(SNAPSHOT_DIRECTORY, String(index)), { recursive: true }));

if (INTERRUPT_AT)
  interceptWrites((_, name) => {
    if (name !== INTERRUPT_AT) return;
    if (INTERRUPT_WITH === "kill") process.kill(process.pid, "SIGKILL");
    fs.writeFileSync(`${INTERRUPT_WITH}.paused`, "");
    while (!fs.existsSync(INTERRUPT_WITH)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  });

module.exports = { failWrite };
