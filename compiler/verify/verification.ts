import type { MachineSource, DeclaredEvent } from "../model.ts";
import type { LinkedRule } from "../never-rules.ts";

/** One Machine's reaction to an Event. `from` and `to` are leaves; `ref` and `target` say how the Model writes it. */
export interface Step {
  readonly machine: string;
  readonly from: string;
  readonly event: string;
  readonly to: string;
  readonly ref: string;
  readonly target: string;
  readonly prose: string;
  /** The step rests on prose: it takes a conditional Transition, or passes over one. */
  readonly conditional: boolean;
  /** The Machine stays put. `ref` is then the first Transition passed over, and `prose` has that of each. */
  readonly stays: boolean;
  readonly emits: readonly string[];
}

/** The free Events that lead from the start to a finding, each with all that it sets off. */
export type Trace = readonly { readonly event: string; readonly steps: readonly Step[] }[];

/** What the search of all Machines together found. The rules word it. */
export interface Verification {
  readonly stuck: { readonly machine: MachineSource; readonly leaf: number; readonly trace: Trace }[];
  readonly lost: { readonly event: DeclaredEvent; readonly trace: Trace }[];
  readonly livelocks: { readonly event: DeclaredEvent; readonly overflows: boolean; readonly trace: Trace }[];
  readonly violated: { readonly rule: LinkedRule; readonly trace: Trace }[];
  readonly configurations: number;
  /** The IDs of the Machines in each group whose search was cut short. */
  readonly unfinished: string[][];
}
