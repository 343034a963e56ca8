import { FILE_START, type Range } from "../language/range.ts";
import type { Diagnostic, Severity } from "./diagnostic.ts";
import type { Content } from "./document.ts";

export interface RuleDescription {
  readonly code: string;
  readonly severity: Severity;
  /** When it is reported, in one sentence. */
  readonly summary: string;
  /** Why it matters and what to do. */
  readonly explanation: string;
  /** Files that draw the diagnostic when laid over `EXAMPLE_PROJECT`; `null` removes one. */
  example(): Readonly<Record<string, Content | null>>;
}

export interface Rule<Input> extends RuleDescription {
  check(input: Input): Generator<Finding, void>;
}

export interface Finding {
  readonly subject: { readonly range: Range; readonly ref?: string | undefined };
  /** Needed from rules that see more than one file. */
  readonly path?: string;
  readonly message: string;
  readonly hint: string;
  readonly suggestion?: string | undefined;
  readonly fix?: Diagnostic["fix"];
  readonly requiredReference?: string | undefined;
  readonly trace?: Diagnostic["trace"];
}

export const WHOLE_FILE: Finding["subject"] = { range: FILE_START };

export const defineRule = <Input>(rule: Rule<Input>): Rule<Input> => rule;

export function runRules<Input>(
  rules: readonly Rule<Input>[],
  input: Input,
  file: string,
  into: Diagnostic[],
): void {
  for (let index = 0; index < rules.length; index++) {
    const rule = rules[index]!;
    // Most rules find nothing, and `for…of` would cost more than they do.
    const findings = rule.check(input);
    for (let next = findings.next(); !next.done; next = findings.next())
      into.push(toDiagnostic(rule, next.value, file));
  }
}

function toDiagnostic({ code, severity }: RuleDescription, finding: Finding, file: string): Diagnostic {
  const { subject, path = file, message, hint, suggestion, fix, requiredReference, trace } = finding;
  const { range, ref } = subject;
  return {
    code,
    severity,
    message,
    hint,
    path,
    range,
    subject: ref,
    suggestion,
    fix,
    requiredReference,
    trace,
  };
}
