import { chmodSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Sets `TMPDIR` to a new directory for the whole run, and returns the function that deletes it. */
export default function createTempRoot() {
  const tempRoot = realpathSync(mkdtempSync(join(tmpdir(), "trama-test-")));
  chmodSync(tempRoot, 0o755);
  process.env.TMPDIR = tempRoot;
  return () => rmSync(tempRoot, { recursive: true, force: true });
}
