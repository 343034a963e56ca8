import type { Remark } from "../../language/remark.ts";
import type { Finding } from "../rule.ts";
import { code } from "../wording.ts";

/** The finding for a near miss. `fallbackHint` is used when `remark` has no replacement. */
export function createRemarkFinding(remark: Remark, message: string, fallbackHint: string): Finding {
  const { range, replacement, edits, requiredReference } = remark;
  const firstLine = replacement?.trim().split("\n", 1)[0];
  return {
    subject: { range },
    message,
    hint: firstLine === undefined ? fallbackHint : `Did you mean ${code(firstLine)}?`,
    suggestion: edits ? undefined : replacement,
    fix: edits && { title: `Change to ${firstLine!}`, edits },
    requiredReference,
  };
}
