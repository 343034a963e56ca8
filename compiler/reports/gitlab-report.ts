import { fingerprints } from "./fingerprints.ts";
import { fullMessage, type Problem } from "./problem.ts";

/** A GitLab Code Quality report. `prefix` leads from the repository's root to the project. */
export function gitlabReport(problems: readonly Problem[], prefix: string): string {
  const prints = fingerprints(problems, prefix);
  const issues = problems.map(({ code, severity, path, line }, index) => ({
    description: fullMessage(problems[index]!),
    check_name: code,
    fingerprint: prints[index],
    severity: severity === "error" ? "critical" : "minor",
    location: { path: prefix + path, lines: { begin: line } },
  }));
  return JSON.stringify(issues, null, 2);
}
