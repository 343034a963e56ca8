// Ships as `dist/load-chunk.cjs`. It runs a bundle with V8's compiled code for it, where that is at hand.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";
import { shippedFile } from "../workflow/shipped.ts";

type Factory = (
  module: { exports: unknown },
  require: (id: string) => unknown,
  folder: string,
  file: string,
) => void;

const loaded = new Map<string, { exports: unknown; script: Script; source: Buffer }>();

/** In the single executable there is no file of this loader for a chunk to require. */
const requireInChunk = (id: string): unknown =>
  id === "./load-chunk.cjs" ? { loadChunk } : (require as (id: string) => unknown)(id);

// V8 checks little of what it is given: damaged code crashes it, and code for another source of the same
// length runs. So the checksum covers the Node that compiled it, the source and the code.
const checksum = (source: Buffer, code: Buffer): number =>
  crc32(code, crc32(source, crc32(process.version + process.platform + process.arch)));

function compiledCode(name: string, source: Buffer): Buffer | undefined {
  try {
    const file = shippedFile(`${name}.code`);
    const code = file.subarray(8);
    return file.readUInt32LE() === checksum(source, code) ? code : undefined;
  } catch {
    return undefined;
  }
}

export function loadChunk(name: string): unknown {
  if (!loaded.has(name)) {
    const filename = join(__dirname, `${name}.cjs`);
    const source = shippedFile(`${name}.cjs`);
    const text = `(function (module, require, __dirname, __filename) {${source.toString()}\n})`;
    const script = new Script(text, { filename, cachedData: compiledCode(name, source) });
    const module = { exports: {} };
    (script.runInThisContext() as Factory)(module, requireInChunk, __dirname, filename);
    loaded.set(name, { exports: module.exports, script, source });
  }
  return loaded.get(name)!.exports;
}

/** For the build: keeps the code of every function that has run so far. */
export function saveCompiledCode(): void {
  for (const [name, { script, source }] of loaded) {
    const code = script.createCachedData();
    // Eight bytes, because V8 copies code that is not aligned.
    const header = Buffer.alloc(8);
    header.writeUInt32LE(checksum(source, code));
    writeFileSync(join(__dirname, `${name}.code`), Buffer.concat([header, code]));
  }
}
