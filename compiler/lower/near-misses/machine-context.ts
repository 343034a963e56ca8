import type { Lines } from "../../../language/text-edits.ts";
import type { Machine } from "../../document.ts";
import type { MachineNames } from "./parse-loose-transition.ts";

/** What the near-miss checks of one Machine share. */
export interface MachineContext extends Pick<Machine, "id" | "states" | "transitions" | "graph"> {
  readonly names: MachineNames;
  /** The source text, indexed on the first call. */
  getLines(): Lines;
  /** Returns the declared Event that `name` is a misspelling of. */
  findMisspelledEvent(name: string): string | undefined;
  /** Both are computed on first use. */
  transitionKeys?: ReadonlySet<string>;
  emissionKeys?: ReadonlySet<string>;
}
