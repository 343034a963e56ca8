import { code, codeList, count } from "../../compiler/wording.ts";
import type { ResultOf } from "../../workflow/operation.ts";
import type { scenarios, verify } from "../../workflow/operations/index.ts";
import type { trace } from "../../workflow/trace/trace.ts";
import { lines, list, listSection, paragraphs, withProse } from "../markdown.ts";
import { labelOf } from "./cards.ts";

export function verificationSummary(result: ResultOf<typeof verify>): string {
  const { valid, complete, configurations, findings, unfinished, silenced, silencedRules, known, checked } =
    result;
  if (!valid) return "Nothing was verified: correct the errors first.";
  const noun = known > 0 ? "new finding" : "finding";
  const found = lines(
    `${findings.length === 0 ? `No ${noun}s` : count(findings.length, noun)}${known > 0 ? `, ${known} known` : ""}${silenced > 0 ? `, ${silenced} silenced` : ""}.`,
    ...silencedRules.map((rule) => `Not proved, because a possible violation is silenced: ${rule}.`),
  );
  if (!complete)
    return lines(
      `Not complete: the search stopped at its bound, after ${count(configurations, "configuration")}. ${found}`,
      `Nothing is proved of ${codeList([...new Set(unfinished.flat())])}. Raise \`--max-states\`, or name a Machine that fewer others influence.`,
    );
  if (checked.boundEvents + checked.rules === 0)
    return `${found} There was nothing to search: the Model has no \`emits\` clauses and no \`never\` rules.`;
  return `Complete: ${count(configurations, "configuration")} searched, for ${count(checked.boundEvents, "bound Event")} and ${count(checked.rules, "rule")}. ${found}`;
}

type Scenarios = ResultOf<typeof scenarios>;
type Scenario = Scenarios["scenarios"][number];

const titleOf = ({ steps }: Scenario, index: number): string =>
  `${index + 1}. From ${steps[0]!.from} to ${steps.at(-1)!.to}`;

const eachMachine = (
  { scenarios }: Scenarios,
  render: (machine: string, own: Scenario[]) => string[],
): string =>
  paragraphs(
    ...[...Map.groupBy(scenarios, ({ machine }) => machine)].flatMap(([machine, own]) =>
      render(machine, own),
    ),
  );

export const renderScenarios = (result: Scenarios): string =>
  eachMachine(result, (machine, own) => [
    `# ${machine}`,
    ...own.map((scenario, index) =>
      listSection(
        `## ${titleOf(scenario, index)}`,
        scenario.steps.map(({ event, to, prose }) => withProse(`${code(event)} → ${to}`, prose)),
      ),
    ),
  ]) || "There are no Transitions to take.";

/** One Feature, since a Gherkin file holds no more. */
export const renderGherkin = (result: Scenarios): string =>
  paragraphs(
    "Feature: The code follows the Model",
    eachMachine(result, (machine, own) =>
      own.map((scenario, index) =>
        lines(
          `  Scenario: ${machine} ${titleOf(scenario, index)}`,
          `    Given ${machine} is in ${JSON.stringify(scenario.steps[0]!.from)}`,
          ...scenario.steps.flatMap(({ event, to, prose }) => [
            prose && `    # ${prose}`,
            `    When "${event}" occurs`,
            `    Then ${machine} is in ${JSON.stringify(to)}`,
          ]),
        ),
      ),
    ),
  );

const SHOWN = 20;
const someOf = (items: readonly string[], total = items.length): string[] =>
  total > SHOWN ? [...items.slice(0, SHOWN), `and ${total - SHOWN} more`] : [...items];

export function renderTrace(
  {
    conforms,
    divergences,
    badLines,
    lines: counts,
    coverage,
    drifts,
    dryRun,
  }: Awaited<ReturnType<typeof trace>>,
  log: string,
): string {
  const place = (line: number): string => (log === "-" ? `line ${line}` : `${log}:${line}`);
  const diverging = divergences.map(
    ({ line, machine, instance, state, event, actual, allowed, targets, hint, doubtful, count: times }) => {
      const drift = drifts.find((each) => each.line === line);
      return lines(
        `${place(line)}${times > 1 ? ` and ${times - 1} more` : ""}: ${code(machine)}${instance === null ? "" : ` (${instance})`} in ${code(state)} ${actual === state ? "stayed there" : `went to ${code(actual)}`} on ${code(event)}.`,
        hint ??
          (targets.length === 0
            ? "The Model has no such Transition, so it should stay."
            : `The Model allows ${codeList(allowed, "or")}.`),
        doubtful && "A line that was cut off may be the cause, so no Drift is filed for it.",
        drift &&
          `${drift.isNew ? (dryRun ? "Would be filed as" : "Filed as") : "Already filed as"} Drift ${labelOf(drift)}.`,
      );
    },
  );
  const unseen = coverage.unseen.filter(({ machine }) => coverage.machines.includes(machine));
  const unlogged = [...new Set(coverage.unseen.map(({ machine }) => machine))].filter(
    (id) => !coverage.machines.includes(id),
  );
  const verdict = conforms
    ? "All conform"
    : counts.diverging > 0
      ? count(counts.diverging, "diverges", "diverge")
      : counts.bad > 0
        ? "The log does not conform"
        : "None has an `event`, so nothing is shown";
  return paragraphs(
    diverging.length > 0 && `## Divergences\n${list(someOf(diverging))}`,
    listSection(
      "## Lines that cannot be checked",
      someOf(
        badLines.map(({ line, message }) => `${place(line)}: ${message}`),
        counts.bad,
      ),
    ),
    listSection(
      "## Transitions not seen",
      someOf(unseen.map(({ machine, from, event, to }) => `${machine}: ${from}, ${code(event)} → ${to}`)),
    ),
    lines(
      `${count(counts.checked, "line")} checked${counts.bad > 0 ? `, ${counts.bad} unreadable` : ""}. ${verdict}.`,
      counts.restarts > 0 &&
        `${count(counts.restarts, "restart")}: a line without \`event\` sets the State unchecked.`,
      counts.skipped > 0 &&
        `Skipped ${count(counts.skipped, "line that names", "lines that name")} no Machine.`,
      `${coverage.seen.length} of ${count(coverage.seen.length + coverage.unseen.length, "Transition")} seen.${unlogged.length > 0 ? ` No lines for ${codeList(unlogged)}.` : ""}`,
    ),
  );
}
