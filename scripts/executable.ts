// The entry of the single executable, which carries the files of `dist/` as its assets.
import { getRawAsset } from "node:sea";
import { runCommandLine } from "../cli/run-command-line.ts";
import { ASSETS } from "../workflow/shipped.ts";

Object.assign(globalThis, { [ASSETS]: (path: string) => Buffer.from(getRawAsset(path)) });
runCommandLine();
