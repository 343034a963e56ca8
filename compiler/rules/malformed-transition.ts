import type { Machine } from "../document.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code } from "../wording.ts";

function faultIn(text: string): string {
  const [, event, rest = ""] = /^`([^`]+)`\s*(.*)/.exec(text) ?? [];
  if (event === undefined) return "its Event is not between two single backticks";
  if (!/^ *(?:[^\s.]+\.)?[^\s.]+ *$/.test(event)) return `${code(event)} is not of the form \`owner.EVENT\``;
  return /^(?:→|--?>)/.test(rest) ? "no target follows the arrow" : "no arrow follows the Event";
}

export const malformedTransition = defineRule<Machine>({
  code: "malformed-transition",
  severity: "error",
  summary: "An item under a State begins with a code span but is no Transition.",
  explanation:
    "A Transition is an Event in backticks, an arrow, a target State and, optionally, a colon and prose. To keep such an item as prose, begin it with a word.",
  example: () => loanWith("### Out (initial)", "- `member.RETURN` => Closed", "### Closed (final)"),
  *check({ malformed }) {
    for (const item of malformed) {
      yield {
        subject: item,
        message: `This is not a Transition: ${faultIn(item.text)}.`,
        hint: "Write `` - `owner.EVENT` → Target: prose ``, or begin the item with a word to make it prose.",
        suggestion: item.replacement,
      };
    }
  },
});
