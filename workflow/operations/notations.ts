import * as z from "zod/mini";
import type { MachineSource, Model } from "../../compiler/model.ts";
import { isId, isReservedId, toId } from "../../compiler/names.ts";
import { convertDiagram, writeMermaid, writeScxml, writeXState } from "../../compiler/notations/notations.ts";
import { code, didYouMean } from "../../compiler/wording.ts";
import { cardView } from "../cards/find-card.ts";
import { Changes } from "../changes.ts";
import { expectValid } from "../expect-valid.ts";
import { findElement } from "../find-element.ts";
import { optionalText, positive } from "../input-fields.ts";
import { always, defineOperation, succeed } from "../operation.ts";
import { addDraft } from "../proposals/add-draft.ts";
import { folderOf } from "../proposals/touched-files.ts";
import { refuse } from "../refusal.ts";
import { subjectOf } from "../subject-of.ts";
import { machineView, systemView } from "../views/model-views.ts";

function machinesOf(model: Model, ref: string | undefined): readonly MachineSource[] {
  const element = ref === undefined ? undefined : findElement(model, ref);
  if (element && element.kind !== "feature" && element.kind !== "machine")
    refuse("invalid-input", `${code(element.ref)} is neither a Feature nor a Machine.`);
  const machines =
    element?.kind === "machine"
      ? [element.owner]
      : (element?.feature.machines ?? [...model.machines.values()]);
  return machines.length > 0 ? machines : refuse("unknown-machine", "There are no Machines to export.");
}

function writeJson(
  model: Model,
  machines: readonly MachineSource[],
  isWhole: boolean,
): { text: string; notes: string[] } {
  const rules = model.sources
    .flatMap(({ outline }) => outline.rules)
    .map(({ states, prose }) => ({ never: states.map(({ text }) => text), prose }));
  const whole = {
    ...(isWhole && { ...systemView(model), rules }),
    machines: machines.map((source) => machineView(model, source)),
  };
  return { text: `${JSON.stringify(whole, null, 2)}\n`, notes: [] };
}

export const exportModel = defineOperation({
  input: () =>
    z.strictObject({
      ref: optionalText(),
      proposal: optionalText(),
      format: z.enum(["mermaid", "scxml", "xstate", "json"]),
    }),
  run({ project }, { ref, proposal, format }) {
    const subject = subjectOf(project, proposal);
    expectValid(subject, "it cannot be exported");
    const { model } = subject;
    const machines = machinesOf(model, ref);
    const write = { mermaid: writeMermaid, scxml: writeScxml, xstate: writeXState };
    const written =
      format === "json"
        ? writeJson(model, machines, ref === undefined)
        : write[format](machines.map((source) => source.document()));
    return succeed({ format, ...written });
  },
});

const LARGEST_DIAGRAM = 2 * 2 ** 20;

function expectId(id: string, what: string): void {
  if (!isId(id) || isReservedId(id))
    refuse(
      "invalid-name",
      `${code(id)} is not valid as the ID of a ${what}.`,
      didYouMean(
        [toId(id)].find((other) => isId(other) && !isReservedId(other)),
        "Write lower-case words joined by hyphens.",
      ),
    );
}

export const convert = defineOperation({
  input: () =>
    z.strictObject({
      text: z.string().check(z.maxLength(LARGEST_DIAGRAM)),
      /** What messages call the text. */
      source: z._default(z.string(), "the diagram"),
      feature: z.string(),
      id: z.string(),
      diagram: z.optional(positive()),
    }),
  writes: always,
  run(context, { text, source, feature, id, diagram }) {
    const { project } = context;
    const { model } = project;
    expectId(feature, "Feature");
    expectId(id, "Machine");
    const isOwner = (name: string): boolean => model.machines.has(name) || model.actors.has(name);
    const taken = isOwner(feature)
      ? feature
      : isOwner(id) || model.features.has(id) || id === feature
        ? id
        : undefined;
    if (taken)
      refuse(
        "name-taken",
        `${code(taken)} is the ID of something else.`,
        "Features, Machines and Actors each need their own.",
      );
    const converted = convertDiagram(text, { id, diagram, isKnownEvent: (ref) => model.events.has(ref) });
    if ("fault" in converted)
      refuse(
        "invalid-diagram",
        `${source}:${converted.line}: ${converted.fault}.`,
        converted.hint ?? "It has to be a Mermaid state diagram, Markdown that holds one, or SCXML.",
        { line: converted.line },
      );

    const { dropped } = converted;
    const files = [
      ...(model.features.get(feature)?.source
        ? []
        : [{ key: `${feature}/feature.md`, base: null, text: `# ${feature}\n` }]),
      { key: `${feature}/${id}.md`, base: null, text: converted.text },
    ];
    const body = [
      `Converted from ${code(source)}. New Events are the Machine's own: move those that come from outside to an Actor.`,
      ...(dropped.length > 0
        ? [
            "## What the Model cannot say",
            dropped.map((sentence) => `- ${sentence.replace(/\s+/g, " ")}`).join("\n"),
          ]
        : []),
    ].join("\n\n");
    const changes = new Changes(context);
    const proposal = addDraft(changes, `Add ${id}`, body, files);
    const machinePath = `${folderOf(proposal)}/model/${feature}/${id}.md`;
    return succeed({ ...cardView(project, proposal), status: "draft", machinePath, dropped }, changes.writes);
  },
});
