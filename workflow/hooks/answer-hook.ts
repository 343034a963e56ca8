import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { INSTALLATIONS, PLATFORMS } from "../assistants/platforms.ts";
import { findRoot } from "../store/find-root.ts";
import { DECISION_ADVICE, isUnaskedDecision } from "./decision-guard.ts";
import { EDIT_ADVICE, needsProposal } from "./edit-guard.ts";
import { denial, readHookCall } from "./hook-call.ts";
import { GATE_ADVICE, isHeldAtGate } from "./mission-gate.ts";

const OPTIONS = { platform: { type: "string" }, root: { type: "string" } } as const;

/** What to print for an assistant's hook. Nothing lets the call through, and so does any failure. */
export function answerHook(argv: readonly string[], readInput: () => string): string {
  try {
    const { values } = parseArgs({ args: [...argv], options: OPTIONS, strict: false });
    const platform = PLATFORMS.find((name) => name === values.platform) ?? "claude";
    const call = readHookCall(readInput(), platform);
    if (call.moment === "before tool" && needsProposal(call))
      return JSON.stringify(denial(call.host, EDIT_ADVICE));
    if (call.moment === "before tool" && isUnaskedDecision(call))
      return JSON.stringify(denial(call.host, DECISION_ADVICE));
    // An agent that Trama launched has its work already.
    if (process.env.TRAMA_JOB) return "";
    const root = findRoot(call.cwd ?? process.cwd(), values.root as string | undefined);
    const installed = JSON.parse(readFileSync(join(root, INSTALLATIONS), "utf8")) as Partial<
      Record<string, { missionGate?: boolean }>
    >;
    return installed[platform]?.missionGate && isHeldAtGate(root, call)
      ? JSON.stringify(denial(call.host, GATE_ADVICE))
      : "";
  } catch {
    return "";
  }
}
