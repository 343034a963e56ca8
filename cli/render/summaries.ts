import { count } from "../../compiler/wording.ts";
import type { ResultOf } from "../../workflow/operation.ts";
import type { analyze, validate } from "../../workflow/operations/index.ts";
import { lines, list, withProse } from "../markdown.ts";

type Validation = ResultOf<typeof validate>;

const sizeOf = ({ checked: { machines, states, transitions } }: Validation): string =>
  `${count(machines, "Machine")}, ${count(states, "State")}, ${count(transitions, "Transition")}`;

function tally({ errors, warnings }: Validation): string {
  const problems = [...errors, ...warnings];
  const byCode = [...Map.groupBy(problems, ({ code }) => code)].map(
    ([code, { length }]) => `${code} ${length}`,
  );
  const total = `${count(errors.length, "error")}, ${count(warnings.length, "warning")}`;
  return `${total}${problems.length > 5 ? ` (${byCode.join(", ")})` : ""}. For more, run \`trama explain ${problems[0]!.code}\`.`;
}

export const validationSummary = (result: Validation): string =>
  result.valid && result.warnings.length === 0 ? `Valid: ${sizeOf(result)}.` : tally(result);

export function analysisSummary(result: ResultOf<typeof analyze>): string {
  const { valid, warnings, known, name, checked } = result;
  const size = withProse(name || "Model", `${sizeOf(result)}, ${count(checked.events, "Event")}.`);
  const older = known > 0 && `${count(known, "older warning")} not shown.`;
  if (!valid)
    return lines(size, tally(result), older, "Some warnings appear only once the errors are fixed.");
  if (warnings.length > 0) return lines(size, tally(result), older);
  if (older) return lines(size, "No errors, no new warnings.", older);
  if (checked.machines === 0) return lines(size, "No errors, no warnings.");
  return lines(
    size,
    "No errors, no warnings. Checked:",
    list([
      "every State can be reached, and none is a dead end or a trap",
      "every Event is received, and leads one way or says when",
      checked.boundEvents > 0
        ? `every Event that \`emits\` clauses bind (${checked.boundEvents} of ${checked.events}) can occur when the Machines run together`
        : "not whether Machines wait for each other, which needs `emits` clauses",
    ]),
  );
}
