import { fullMessage, type Problem } from "./problem.ts";
import { printable } from "./text-report.ts";

const asData = (text: string): string =>
  printable(text.replaceAll("%", "%25").replaceAll("\r", "%0D").replaceAll("\n", "%0A"));

const asProperty = (text: string): string => asData(text).replaceAll(":", "%3A").replaceAll(",", "%2C");

/** Workflow commands that GitHub Actions shows as annotations. `prefix` leads from the repository's root to the project. */
export function githubReport(problems: readonly Problem[], prefix: string): string {
  return problems
    .map(({ severity, code, path, line, column, endLine, endColumn }, index) => {
      // GitHub drops an annotation that has columns and spans several lines.
      const columns = line === endLine ? `,col=${column},endColumn=${endColumn}` : "";
      const place = `file=${asProperty(prefix + path)},line=${line},endLine=${endLine}${columns}`;
      return `::${severity} ${place},title=${asProperty(code)}::${asData(fullMessage(problems[index]!))}`;
    })
    .join("\n");
}
