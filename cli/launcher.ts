// The `trama` executable. It is a bundle of its own, so that all the rest comes through the code cache.
import { runCommandLine } from "./run-command-line.ts";

runCommandLine();
