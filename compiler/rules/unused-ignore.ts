import { isRuleRef, type Ignore } from "../ignores.ts";
import { nearestName } from "../nearest-name.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code, didYouMean } from "../wording.ts";

export interface UnusedIgnores {
  readonly unused: readonly (readonly [path: string, ignore: Ignore])[];
  /** The kinds that can be silenced. */
  readonly kinds: readonly string[];
}

export const unusedIgnore = defineRule<UnusedIgnores>({
  code: "unused-ignore",
  severity: "warning",
  summary: "A `trama-ignore` comment silences nothing.",
  explanation:
    "`<!-- trama-ignore KIND: reason -->` under a State or an Event silences that kind of warning there, and in a State's sub-States. Under a `never` rule, `violated` silences a possible violation. One that is left behind would hide the next real finding.",
  example: () =>
    loanWith("### Out (initial)", "<!-- trama-ignore dead-end: kept for ever -->", "- `member.BORROW` → Out"),
  *check({ unused, kinds }) {
    for (const [path, { kind, range, subject }] of unused) {
      const at = { subject: { range, ref: subject }, path };
      if (!kinds.includes(kind)) {
        const hint = didYouMean(
          nearestName(kind, kinds),
          "Write `<!-- trama-ignore KIND: reason -->`; `trama explain` lists the kinds.",
        );
        yield {
          ...at,
          message:
            kind === ""
              ? "This comment names no kind of warning."
              : `${code(kind)} is not a kind of warning.`,
          hint,
        };
      } else if (kind === "violated") {
        const isUnderRule = isRuleRef(subject);
        yield {
          ...at,
          message: isUnderRule
            ? "The rule above has no possible violation to silence. A certain one cannot be silenced."
            : "This comment stands under no `never` rule, so it cannot silence `violated`.",
          hint: isUnderRule ? "Delete the comment." : "Move it under the rule.",
        };
      } else if (subject === undefined || isRuleRef(subject)) {
        yield {
          ...at,
          message: `This comment stands under no State or Event, so it cannot silence ${code(kind)}.`,
          hint: "Move it under the heading of the element.",
        };
      } else
        yield {
          ...at,
          message: `${code(subject)} has no ${code(kind)} warning to silence.`,
          hint: "Delete the comment.",
        };
    }
  },
});
