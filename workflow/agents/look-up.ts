import { realpathSync } from "node:fs";
import { delimiter, dirname, isAbsolute, resolve } from "node:path";
import which from "which";
import { isInside } from "../store/inside.ts";

/** Only a whole path, which the user wrote, may lead into the project: its files never choose what is run. */
export function lookUp(root: string, name: string): string | undefined {
  const path = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute).join(delimiter);
  const found = which.sync(name, { all: true, nothrow: true, path }) ?? [];
  const isOutside = (file: string): boolean => !isInside(root, realpathSync.native(dirname(resolve(file))));
  return isAbsolute(name) ? found[0] : /[\\/]/.test(name) ? undefined : found.find(isOutside);
}
