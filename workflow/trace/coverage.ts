import * as z from "zod/mini";
import { localState } from "../local-state.ts";

/** The Transitions that the last log took, by Machine, each as its reference and its target. */
export const COVERAGE = localState(
  "coverage",
  () => z.record(z.string(), z.array(z.tuple([z.string(), z.string()]))),
  {},
);
