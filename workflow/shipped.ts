import { readFileSync } from "node:fs";
import { join } from "node:path";

/** Set by the single executable, which carries the files of `dist/` inside it. */
export const ASSETS = Symbol.for("trama.assets");

const assets = (): ((path: string) => Buffer) | undefined =>
  (globalThis as { [ASSETS]?: (path: string) => Buffer })[ASSETS];

/** A file of `dist/`. */
export const shippedFile = (path: string): Buffer => assets()?.(path) ?? readFileSync(join(__dirname, path));

/** The program and the first arguments that run this very copy of `trama`. */
export const ownCommand = (): [string, ...string[]] =>
  assets() ? [process.execPath] : [process.execPath, join(__dirname, "trama.cjs")];
