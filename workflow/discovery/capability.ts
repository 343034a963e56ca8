export const CAPABILITY_TYPES = ["skill", "instruction", "agent", "hook", "mcp"] as const;
export type CapabilityType = (typeof CAPABILITY_TYPES)[number];

/** Something that the project declares for assistants. */
export interface Capability {
  /** `type:path`, with `#name` where a file declares several. */
  readonly id: string;
  readonly type: CapabilityType;
  readonly name: string;
  readonly path: string;
  readonly description: string;
  readonly hash: string;
}
