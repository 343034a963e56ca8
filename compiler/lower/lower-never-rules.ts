import type * as ast from "../../language/generated/ast.ts";
import type { SyntaxTree } from "../../language/parse.ts";
import { onOneLine, tidyName, tidyProse } from "../../language/tidy.ts";
import type { NeverRule } from "../document.ts";

export const lowerNeverRules = (tree: SyntaxTree, file: ast.SystemFile | ast.FeatureFile): NeverRule[] =>
  file.rules.map((rule) => ({
    range: tree.rangeOf(rule, "NEVER"),
    states: rule.states.map((node) => ({
      text: tidyName(node.state.$refText),
      range: tree.rangeOf(node, "STATE_REFERENCE"),
    })),
    prose: onOneLine(tidyProse(rule.prose ?? "")).trim(),
  }));
