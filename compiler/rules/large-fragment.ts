import type { RequirementFile } from "../document.ts";
import { AREA_TEXT, fragmentWith } from "../rule-examples.ts";
import { defineRule, WHOLE_FILE } from "../rule.ts";
import { count } from "../wording.ts";

const LARGEST_FRAGMENT = 12_288;

export const largeFragment = defineRule<RequirementFile>({
  code: "large-fragment",
  severity: "warning",
  summary: "A Requirement fragment is over 12,288 bytes.",
  explanation:
    "An agent loads a fragment whole. Smaller fragments with precise descriptions cost it less and are read more often.",
  example: () => fragmentWith(`${AREA_TEXT}\n## General\n\n${"- One more rule.\n".repeat(800)}`),
  *check(document) {
    if (document.role.kind !== "fragment" || document.bytes <= LARGEST_FRAGMENT) return;
    yield {
      subject: { range: (document.title ?? WHOLE_FILE).range, ref: document.path },
      message: `This fragment has ${count(document.bytes, "byte")}; the limit is ${count(LARGEST_FRAGMENT, "byte")}.`,
      hint: "Split it into fragments, each with its own `description`.",
    };
  },
});
