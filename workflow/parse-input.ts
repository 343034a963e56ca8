import type * as z from "zod/mini";
import { code, codeList } from "../compiler/wording.ts";
import { refuse } from "./refusal.ts";

/** One sentence about the first thing that a schema did not accept. */
export function describeIssue({ issues: [issue] }: Pick<z.core.$ZodError, "issues">): string {
  if (!issue) return "It is not valid.";
  const field = issue.path.length > 0 ? code(issue.path.join(".")) : "The input";
  switch (issue.code) {
    case "unrecognized_keys":
      return `${field} has no key ${codeList(issue.keys, "or")}.`;
    case "invalid_type":
      return issue.input === undefined
        ? `${field} is missing.`
        : `${field} must be of the type ${code(issue.expected)}.`;
    case "invalid_value":
      return `${field} must be ${codeList(issue.values.map(String).filter(Boolean), "or", Infinity)}.`;
    case "too_small":
      if (issue.origin === "number") return `${field} must be at least ${issue.minimum}.`;
      return issue.minimum === 1
        ? `${field} must not be empty.`
        : `${field} needs at least ${issue.minimum} items.`;
    case "too_big":
      if (issue.origin === "number") return `${field} must be at most ${issue.maximum}.`;
      return `${field} may have at most ${issue.maximum} ${issue.origin === "string" ? "characters" : "items"}.`;
    default:
      return issue.code === "custom" ? `${field} ${issue.message}.` : `${field} is not valid.`;
  }
}

export function parseInput<Schema extends z.ZodMiniType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input, { reportInput: true });
  return parsed.success ? parsed.data : refuse("invalid-input", describeIssue(parsed.error));
}
