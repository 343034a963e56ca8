// Logs what each operation that a test performs does to cards and Runs. CI checks the log against this repository's own Model.
import { appendFileSync } from "node:fs";
import { vi } from "vitest";
import { readCard } from "../../workflow/cards/card-format.ts";
import { idInName, idKey } from "../../workflow/cards/card.ts";
import { isCardPath, nameOf } from "../../workflow/cards/card-kinds.ts";
import { LIFE_CYCLE_LOG } from "./life-cycle-log.ts";

const RESOLVING = { drift: "caller.RESOLVE", task: "drift.RESOLVED", proposal: "drift.RESOLVED" };
const ENDING = { ...RESOLVING, task: "run.ENDED" };

/** By operation, the Event that each Machine hears. Any other operation is `caller.EDIT`. */
const EVENTS = {
  proposalSubmit: "caller.SUBMIT",
  proposalReject: "caller.REJECT",
  proposalDiscard: "caller.DISCARD",
  proposalApprove: (machine, from, to) =>
    to === "Approved"
      ? "caller.APPROVE"
      : machine === "drift" || from === "Proposed"
        ? "proposal.APPROVED"
        : "drift.RESOLVED",
  taskNew: (machine) => (machine === "task" ? "caller.ADD_TASK" : "caller.EDIT"),
  taskNext: (_, __, to) => (to === "Held by a Run" ? "run.CLAIMED" : "caller.CLAIM"),
  taskMove: (_, __, to) => (to === "Held by a Run" ? "run.CLAIMED" : "caller.MOVE"),
  taskTakeBack: "caller.TAKE_BACK",
  taskDelete: (machine) => (machine === "proposal" ? "caller.EDIT" : "caller.DELETE"),
  taskClear: "caller.DELETE",
  driftNew: (machine) => (machine === "task" ? "drift.FILED" : "caller.FILE_DRIFT"),
  driftResolve: (machine, _, to) => (to === "Approved" ? "caller.RESOLVE" : RESOLVING[machine]),
  unnamed: "caller.FILE_DRIFT",
  // The claims are gone by then, so its Tasks are no longer held by the Run.
  jobRestore: "caller.TAKE_BACK",
  jobTake: "supervisor.START_AGENT",
  ...Object.fromEntries(
    Object.entries({
      jobStop: "caller.STOP",
      jobDone: "caller.FINISH",
      jobEnd: "supervisor.SEE_AGENT_END",
      settleJobs: "supervisor.SEE_AGENT_END",
    }).map(([name, event]) => [
      name,
      (machine, from) =>
        machine === "task" && from !== "Held by a Run" ? "drift.RESOLVED" : (ENDING[machine] ?? event),
    ]),
  ),
};

const capital = (word: string) => word.replace(/^./, (first) => first.toUpperCase());

function stateOf(kind: string, fields, holder: string | undefined) {
  if (!fields) return { proposal: "Draft", task: "Proposed", drift: "Unnoticed" }[kind];
  if (kind === "proposal") return capital(fields.status);
  if (kind === "drift")
    return fields.status === "open" ? "Open" : fields.resolution === "fix-code" ? "To be fixed" : "Settled";
  return (
    { todo: "To do", done: "Done" }[fields.column] ??
    (/^run-\w{4}\b/.test(holder ?? "") ? "Held by a Run" : "Started")
  );
}

/** Each card or Run that the writes move, with its State before and after. */
function* movesOf(project, writes) {
  const texts = new Map<string, string | null>(writes.map(({ path, text }) => [path, text]));
  const localPair = (name: string, empty: string) => {
    const path = `.trama/local/${name}.json`;
    const before = project.textOf(path) ?? empty;
    return [before, texts.get(path) ?? before].map((text) => JSON.parse(text));
  };
  const [oldClaims, claims] = localPair("claims", "{}");
  for (const machine of ["proposal", "task", "drift"] as const) {
    const held =
      machine === "task" && texts.has(".trama/local/claims.json")
        ? project.deck("task").cards.map(({ path }) => path)
        : [];
    for (const path of new Set<string>(
      [...texts.keys(), ...held].filter((path) => isCardPath(machine, path)),
    )) {
      const id = idInName(nameOf(machine, path));
      const old = project.deck(machine).get(id)?.fields;
      const now = texts.has(path) ? texts.get(path) && readCard(machine, texts.get(path))["fields"] : old;
      yield [
        machine,
        id,
        stateOf(machine, old, oldClaims[idKey(id)]),
        now ? stateOf(machine, now, claims[idKey(id)]) : "Removed",
      ];
    }
  }
  const [oldJobs, jobs] = localPair("jobs", "[]");
  for (const { id, run, status } of jobs)
    if (run)
      yield [
        "run",
        id,
        capital(oldJobs.find((job) => job.id === id)?.status ?? status),
        status === "ended" ? "Exited" : capital(status),
      ];
}

vi.mock("../../workflow/perform.ts", async (importOriginal) => {
  const original = await importOriginal<typeof import("../../workflow/perform.ts")>();
  let names: Map<unknown, string>;
  async function perform(operation, input, options) {
    names ??= new Map(
      Object.entries({
        ...(await import("../../workflow/operations/index.ts")),
        ...(await import("../../workflow/operations/jobs.ts")),
        ...(await import("../../workflow/jobs/lost-job.ts")),
        ...(await import("../../workflow/jobs/settle-jobs.ts")),
      }).map(([name, each]) => [each, name]),
    );
    if (operation.first && !options.dryRun) await perform(operation.first, {}, options);
    let lines = [];
    function run(context, parsed, prepared) {
      const outcome = operation.run(context, parsed, prepared);
      const event = EVENTS[names.get(operation) ?? "unnamed"] ?? "caller.EDIT";
      const moves = outcome.writes.length > 0 ? [...movesOf(context.project, outcome.writes)] : [];
      lines = moves.flatMap(([machine, instance, from, to]) =>
        from === to
          ? []
          : [
              { machine, instance, state: from },
              {
                machine,
                instance,
                event: typeof event === "string" ? event : event(machine, from, to),
                state: to,
              },
            ],
      );
      return outcome;
    }
    const result = await original.perform({ ...operation, after: undefined, run }, input, options);
    if (!options.dryRun && lines.length > 0)
      appendFileSync(LIFE_CYCLE_LOG, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
    return result;
  }
  return { ...original, perform };
});
