import { join } from "node:path";
import * as z from "zod/mini";
import { contains, footprintOf } from "../../compiler/overlap.ts";
import { code, codeList, count } from "../../compiler/wording.ts";
import { Changes } from "../changes.ts";
import { optionalText } from "../input-fields.ts";
import { always, defineOperation, succeed, type ResultOf } from "../operation.ts";
import { verify } from "../operations/verify.ts";
import { parseInput } from "../parse-input.ts";
import { perform, rootFor, type CallOptions, type ProjectOptions } from "../perform.ts";
import { expectValid } from "../expect-valid.ts";
import { refuse } from "../refusal.ts";
import { trace } from "../trace/trace.ts";
import { addAssessment, findCriterion, observeFile } from "./assessing.ts";
import { basisOf, verdictOn } from "./contract.ts";
import { addRecord } from "./records.ts";
import type { RESULTS } from "./words.ts";

const schema = () =>
  z.strictObject({
    criterion: z.string(),
    mechanism: z.enum(["verify", "trace"]),
    log: optionalText(),
    mission: optionalText(),
    expectedVersion: optionalText(),
  });
export type MechanismInput = z.input<ReturnType<typeof schema>>;

type Taken = Readonly<Record<"ref" | "machine" | "to" | "event", string>>;
type Judgement = readonly [result: (typeof RESULTS)[number], note: string];

/** How things are before the check, which may take long. If they change meanwhile, its Evidence says so. */
const observe = defineOperation({
  input: schema,
  run({ project }, { criterion: id, mechanism, mission: named, log, expectedVersion }) {
    const { criterion, mission } = findCriterion(project, id, named, expectedVersion);
    expectValid(project, "it cannot verify a criterion");
    const last = verdictOn(project, mission, criterion);
    if (mechanism === "verify" && last?.result === "not_met" && last.verifier !== "mechanism:verify")
      refuse(
        "model-only",
        `${code(last.verifier)} found this not met, and \`verify\` looks at the Model alone.`,
        "Mend what it found, and run that check again.",
      );
    const { model } = project;
    const cited = criterion.fields.refs.filter((ref) => !/^(?:requirements|specs)\b/.test(ref));
    const owners = new Set(cited.map((ref) => ref.split(/[/.]/)[0]));
    const machines = [...model.machines.values()].filter(
      ({ role }) => owners.has(role.id) || owners.has(role.feature),
    );
    const moving = [...model.machines].filter(([, { outline }]) => outline.transitionCount > 0);
    return succeed({
      machines: machines.map(({ role }) => role.id),
      /** What the criterion is about and these Transitions never touch. Citing nothing, it is about every Machine. */
      missedBy: (taken: readonly Taken[]): string[] => {
        const touched = taken.flatMap(({ ref, machine, to, event }) =>
          [ref, `${machine}/${to}`, event].map((each) => footprintOf(model, each)),
        );
        return (cited.length > 0 ? cited : moving.map(([machine]) => machine)).filter(
          (ref) => !touched.some((each) => contains(footprintOf(model, ref), each)),
        );
      },
      basis: basisOf(project, criterion),
      model: project.observer.model(),
      file: log === undefined ? undefined : observeFile(project, log),
    });
  },
});

async function byVerify(machines: readonly string[], options: ProjectOptions): Promise<Judgement> {
  const results = [];
  for (const machine of machines.length > 0 ? machines : [undefined])
    results.push(await perform(verify, { machine }, options));
  const findings = results.flatMap((result) => result.findings);
  const finding = findings.find(({ kind }) => kind !== "ignored-rule");
  if (finding) return ["not_met", `${finding.kind}: ${finding.message}`];
  if (findings[0]) return ["unverified", `A rule could not be read. ${findings[0].message}`];
  if (results.some(({ complete }) => !complete)) return ["unverified", "The search was cut short."];
  const [silencedRule] = results.flatMap(({ silencedRules }) => silencedRules);
  if (silencedRule)
    return ["unverified", `A possible violation is silenced, so this rule is not proved: ${silencedRule}.`];
  const searched = results.reduce((sum, { configurations }) => sum + configurations, 0);
  return searched === 0
    ? ["unverified", "There was nothing to search: no clause or rule concerns it."]
    : ["met", `No findings in ${count(searched, "configuration")} of the Model. The code was not looked at.`];
}

async function byTrace(
  log: string,
  { machines, missedBy }: ResultOf<typeof observe>,
  options: ProjectOptions & CallOptions,
): Promise<Judgement> {
  const { divergences, lines, coverage } = await trace({ log }, options);
  const isMeant = ({ machine }: { machine: string }): boolean =>
    machines.length === 0 || machines.includes(machine);
  const first = divergences.find(({ machine, doubtful }) => !doubtful && isMeant({ machine }));
  if (first)
    return [
      "not_met",
      `Line ${first.line} diverges: ${first.machine} went from ${first.state} to ${first.actual} on ${first.event}.`,
    ];
  if (lines.bad > 0) return ["unverified", `${count(lines.bad, "line")} could not be checked.`];
  const missed = missedBy(coverage.seen);
  if (missed.length > 0 || coverage.seen.length === 0)
    return [
      "unverified",
      `The log takes no Transition of ${codeList(missed.slice(0, 5), "or") || "the Model"}.`,
    ];
  const [seen, unseen] = [coverage.seen.filter(isMeant).length, coverage.unseen.filter(isMeant).length];
  return [
    "met",
    `${count(lines.checked, "line")} checked, taking ${seen} of ${count(seen + unseen, "Transition")}.`,
  ];
}

/** Runs `verify` or `trace` on the Machines that a criterion cites, or on all, and records the run, its Evidence and its verdict. */
export async function assessByTrama(given: MechanismInput, options: ProjectOptions & CallOptions) {
  const input = parseInput(schema(), given);
  const { mechanism, log } = input;
  if ((mechanism === "trace") !== (log !== undefined))
    refuse("invalid-input", "`--log` goes with `mechanism:trace`, which needs it.");
  const observed = await perform(observe, input, options);
  const { machines, basis, model, file } = observed;
  const [result, note] = file
    ? await byTrace(join(rootFor({}, options), file.path), observed, options)
    : await byVerify(machines, options);
  const record = defineOperation({
    input: () => z.strictObject({}),
    writes: always,
    run(context) {
      const { criterion, mission } = findCriterion(context.project, input.criterion, input.mission);
      const changes = new Changes(context);
      const title = `trama ${mechanism}${file ? ` ${file.path}` : ""}`;
      const execution = addRecord(changes, mission, "execution", title, {
        status: result === "met" ? "completed" : "failed",
        note,
        actor: "tool",
        by: "trama",
      });
      const evidence = addRecord(changes, mission, "evidence", `${title}, on the Model as it was`, {
        execution: execution.id,
        file: file?.path,
        hash: file?.hash,
        model,
      });
      const assessment = addAssessment(changes, mission, criterion, {
        result,
        verifier: `mechanism:${mechanism}`,
        evidence: [evidence.id],
        note,
        basis,
      });
      return succeed(assessment, changes.writes);
    },
  });
  return perform(record, {}, options);
}
