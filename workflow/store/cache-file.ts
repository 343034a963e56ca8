import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { buildId } from "../build-info.ts";
import { LOCAL, localFolder } from "./local-folder.ts";

// A cache can never change an answer: one that is damaged, from another build or unwritable is a miss.

const headerOf = (body: Buffer): string => `${buildId} ${crc32(body)}\n`;

/** No lines on a miss. */
export function readCacheFile(root: string, name: string): string[] {
  try {
    const file = join(root, LOCAL, "cache", name);
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return [];
    const bytes = readFileSync(file);
    const bodyStart = bytes.indexOf("\n") + 1;
    const body = bytes.subarray(bodyStart);
    return bytes.toString("latin1", 0, bodyStart) === headerOf(body) ? body.toString().split("\n") : [];
  } catch {
    return [];
  }
}

const LINE_FEED = 10;

function joinLines(lines: readonly (string | Buffer)[]): Buffer {
  // A UTF-16 code unit takes at most 3 bytes. Pages of the buffer that stay unused cost nothing.
  const bytes = Buffer.allocUnsafe(lines.reduce((sum, line) => sum + line.length * 3 + 1, 0));
  let offset = 0;
  for (const line of lines) {
    if (typeof line === "string") offset += bytes.write(line, offset);
    else {
      bytes.set(line, offset);
      offset += line.length;
    }
    offset = bytes.writeUInt8(LINE_FEED, offset);
  }
  return bytes.subarray(0, offset - 1);
}

export function writeCacheFile(root: string, name: string, lines: readonly (string | Buffer)[]): void {
  try {
    const file = join(localFolder(root, "cache"), name);
    const draft = `${file}.${process.pid}`;
    const body = joinLines(lines);
    try {
      writeFileSync(draft, headerOf(body), { flag: "wx" });
      writeFileSync(draft, body, { flag: "a" });
      renameSync(draft, file);
    } catch {
      rmSync(draft, { force: true });
    }
  } catch {
    // The next run computes it again.
  }
}
