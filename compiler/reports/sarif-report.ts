import type { RuleDescription } from "../rule.ts";
import { fingerprints } from "./fingerprints.ts";
import { fullMessage, type Problem } from "./problem.ts";

// In a SARIF message, square brackets make a link and braces a placeholder.
const asText = (message: string): string => message.replace(/[[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");

/** SARIF 2.1.0. `prefix` leads from the repository's root to the project. */
export function sarifReport(
  problems: readonly Problem[],
  prefix: string,
  rules: readonly Omit<RuleDescription, "example">[],
  version: string,
): string {
  const prints = fingerprints(problems, prefix);
  const driver = {
    name: "Trama",
    version,
    rules: rules.map(({ code, severity, summary, explanation }) => ({
      id: code,
      shortDescription: { text: summary },
      fullDescription: { text: explanation },
      help: { text: `${explanation}\n\nRun \`trama explain ${code}\` for an example.` },
      defaultConfiguration: { level: severity },
    })),
  };
  const results = problems.map(({ code, severity, path, line, column, endLine, endColumn }, index) => ({
    ruleId: code,
    level: severity,
    message: { text: asText(fullMessage(problems[index]!)) },
    partialFingerprints: { "trama/v1": prints[index] },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: (prefix + path).split("/").map(encodeURIComponent).join("/") },
          region: { startLine: line, startColumn: column, endLine, endColumn },
        },
      },
    ],
  }));
  const runs = [{ tool: { driver }, columnKind: "utf16CodeUnits", results }];
  return JSON.stringify(
    { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs },
    null,
    2,
  );
}
