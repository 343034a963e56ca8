import * as operations from "../../workflow/operations/index.ts";
import { commandFor, PROPOSAL_OPTION, type Command } from "../command.ts";
import * as model from "../render/model.ts";
import { renderRequirements } from "../render/requirements.ts";

export const exploreCommands: Command[] = [
  commandFor({
    usage: "system",
    summary: "Show the Features, their Machines and the Actors",
    examples: ["trama system"],
    operation: operations.system,
    render: model.renderSystem,
  }),
  commandFor({
    usage: "feature <id>",
    summary: "Show a Feature's Machines and the Events that flow in and out of them",
    examples: ["trama feature checkout"],
    operation: operations.feature,
    render: model.renderFeature,
  }),
  commandFor({
    usage: "machine <id>",
    summary: "Show a Machine's States, Transitions and Events",
    examples: ["trama machine order"],
    operation: operations.machine,
    render: model.renderMachine,
  }),
  commandFor({
    usage: "state <ref>",
    summary: "Show a State with its exits, own and inherited, and the ways into it",
    examples: ['trama state "order/Awaiting payment"'],
    operation: operations.state,
    render: model.renderState,
  }),
  commandFor({
    usage: "event <ref>",
    summary: "Show who emits an Event and who reacts to it",
    examples: ["trama event payment.CAPTURED"],
    operation: operations.event,
    render: model.renderEvent,
  }),
  commandFor({
    usage: "paths <machine> <from> <to>",
    summary: "List the ways from one State to another, shortest first",
    details:
      "No path visits a leaf twice. A parent as `from` starts at all its leaves; as `to` it ends at any.",
    options: [["--max <n>", "list at most this many (default: 20)"], PROPOSAL_OPTION],
    examples: ['trama paths order "Awaiting payment" Cancelled --max 3'],
    operation: operations.paths,
    render: model.renderPaths,
  }),
  commandFor({
    usage: "search <query...>",
    summary: "Find the elements and Requirements whose name and prose hold every word",
    details: "Case and accents do not matter.",
    takesProse: true,
    options: [PROPOSAL_OPTION],
    examples: ["trama search refund"],
    operation: operations.search,
    input: (values) => ({
      ...values,
      query: Array.isArray(values.query) ? values.query.join(" ") : values.query,
    }),
    render: model.renderSearch,
  }),
  commandFor({
    usage: "requirements [ref]",
    summary: "List the Areas, show one, or show the Requirements that apply to an element",
    details: "Where an Area shares its ID with an element, write `requirements/<area>` for the Area.",
    options: [PROPOSAL_OPTION],
    examples: ["trama requirements", "trama requirements ui", "trama requirements order/Packing"],
    operation: operations.requirements,
    render: renderRequirements,
  }),
];
