import type * as ast from "../../language/generated/ast.ts";
import type { SyntaxTree } from "../../language/parse.ts";
import { rangeAfter } from "../../language/range.ts";
import { tidyName } from "../../language/tidy.ts";
import type { RequirementFile, RequirementSection } from "../document.ts";
import { readFrontMatter } from "../front-matter.ts";

type RequirementParts = Pick<RequirementFile, "purpose" | "frontMatterFault" | "proseRange" | "sections">;

export function lowerRequirement(tree: SyntaxTree, file: ast.RequirementFile): RequirementParts {
  const prose = file.preamble !== undefined ? "PREAMBLE" : file.prose !== undefined ? "PROSE" : undefined;
  const sections = file.sections.map((section): RequirementSection => ({
    text: section.element ? tidyName(section.element.$refText) : "General",
    range: tree.rangeOf(section, section.element ? "ELEMENT_REFERENCE" : "GENERAL_HEADING"),
    general: !section.element,
    prose: tree.tidy(section.prose ?? ""),
  }));
  return { ...lowerFrontMatter(tree, file), proseRange: prose && tree.rangeOf(file, prose), sections };
}

function lowerFrontMatter(
  tree: SyntaxTree,
  file: ast.RequirementFile,
): Pick<RequirementFile, "purpose" | "frontMatterFault"> {
  if (file.frontMatter === undefined) {
    const text = "It has to come first in the file, between two lines of three dashes";
    const isNear = file.preamble?.startsWith("---");
    return {
      purpose: "",
      frontMatterFault: isNear ? { text, range: tree.rangeOf(file, "PREAMBLE") } : undefined,
    };
  }
  const yamlStart = file.frontMatter.indexOf("\n") + 1;
  const result = readFrontMatter(file.frontMatter.slice(yamlStart, -"---".length));
  if ("fault" in result) {
    const before = file.frontMatter.slice(0, yamlStart + result.offset);
    const range = rangeAfter(tree.rangeOf(file, "FRONT_MATTER"), before, 1);
    return { purpose: "", frontMatterFault: { text: result.fault, range } };
  }
  const { description } = result.fields;
  return {
    purpose: typeof description === "string" ? tree.tidy(description).trim() : "",
    frontMatterFault: undefined,
  };
}
