import { isAboutReading } from "../compiler/compile.ts";
import { githubReport } from "../compiler/reports/github-report.ts";
import { gitlabReport } from "../compiler/reports/gitlab-report.ts";
import type { Problem } from "../compiler/reports/problem.ts";
import { sarifReport } from "../compiler/reports/sarif-report.ts";
import { describeProblem } from "../compiler/reports/text-report.ts";
import { code, codeList } from "../compiler/wording.ts";
import { version } from "../workflow/build-info.ts";
import { refuse } from "../workflow/refusal.ts";
import { listRules } from "../workflow/rules.ts";
import { findRoot, repositoryPrefix } from "../workflow/store/find-root.ts";
import { viewOf, type Session } from "./command.ts";
import { highlight, paragraphs } from "./markdown.ts";

const FORMATS = ["text", "json", "sarif", "github", "gitlab"];

export const FORMAT_OPTION = [
  "--format <format>",
  "text (the default), json, sarif, github or gitlab",
] as const;

export function formatOf(option: unknown, { json }: Session, formats = FORMATS): string {
  if (typeof option !== "string") return formats[0]!;
  const format = formats.find((known) => known === option);
  if (!format)
    return refuse("usage", `There is no format ${code(option)}.`, `Choose from ${codeList(formats, "or")}.`);
  return json && format !== "json"
    ? refuse("usage", `\`--json\` and \`--format ${format}\` ask for different things.`)
    : format;
}

interface Findings {
  readonly errors: readonly Problem[];
  readonly warnings: readonly Problem[];
}

/** Errors come first, because GitHub shows only the first ten annotations of each level. */
export function report(
  format: string,
  { errors, warnings }: Findings,
  summary: string,
  session: Session,
): string {
  const problems = [...errors, ...warnings];
  const root = findRoot(session.cwd, session.root);
  if (format === "sarif") return sarifReport(problems, repositoryPrefix(root), listRules().rules, version);
  if (format === "gitlab") return gitlabReport(problems, repositoryPrefix(root));
  if (format === "github") return githubReport(problems, repositoryPrefix(root));
  const { link, paint } = viewOf(root, session);
  // A line that was misread is often the cause of the errors, so it comes before them.
  const causes = errors.length > 0 ? warnings.filter(isAboutReading) : [];
  const described = [...new Set([...causes, ...problems])].map((problem) =>
    describeProblem(problem, link(problem.path), paint),
  );
  return paragraphs(described.join("\n\n"), highlight(summary, paint));
}
