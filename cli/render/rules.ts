import { describeProblem, NO_COLOURS } from "../../compiler/reports/text-report.ts";
import { code } from "../../compiler/wording.ts";
import type { explain, listRules } from "../../workflow/rules.ts";
import { fenced, listSection, paragraphs } from "../markdown.ts";

type Rule = ReturnType<typeof explain>;

const LONGEST_EXAMPLE = 24;

export function renderRules({ rules }: ReturnType<typeof listRules>): string {
  const section = (heading: string, wanted: string): string =>
    listSection(
      heading,
      rules
        .filter(({ severity }) => severity === wanted)
        .map((rule) => `${code(rule.code)}: ${rule.summary}`),
    );
  return paragraphs(section("# Errors", "error"), section("# Warnings", "warning"));
}

function renderFile({ path, content: text }: Rule["example"]["files"][number]): string {
  if (text === null) return `Without ${code(path)}:`;
  if (typeof text !== "string") return `With ${code(path)} saved in another encoding:`;
  const all = text.trimEnd().split("\n");
  const shown = all.length > LONGEST_EXAMPLE ? [...all.slice(0, LONGEST_EXAMPLE / 2), "…"] : all;
  // Indented, conflict markers in an example are not taken for real ones.
  const source = shown.join("\n").replace(/^(?=[<=>]{7})/gm, " ");
  return `With ${code(path)}:\n\n${fenced(source, "text")}`;
}

export function renderRule(rule: Rule, heading: string): string {
  const { files, problems } = rule.example;
  const output = problems.map((problem) => describeProblem(problem, problem.path, NO_COLOURS));
  return paragraphs(
    `${heading} ${rule.code}`,
    `${rule.severity === "error" ? "Error" : "Warning"}. ${rule.summary}`,
    rule.explanation,
    ...files.map(renderFile),
    fenced(output.join("\n\n"), "text"),
  );
}
