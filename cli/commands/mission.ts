import { join } from "node:path";
import { isatty } from "node:tty";
import { pathToFileURL } from "node:url";
import { openBrowser } from "../../panel/server/open-browser.ts";
import { noteMissionTakenUp } from "../../workflow/hooks/mission-gate.ts";
import { setProfile, suggestPerspective } from "../../workflow/missions/profile.ts";
import * as operations from "../../workflow/operations/index.ts";
import { perform, rootFor } from "../../workflow/perform.ts";
import { errorCode, refuse } from "../../workflow/refusal.ts";
import { askPerspective } from "../ask-perspective.ts";
import {
  ASKED_OPTION,
  commandFor,
  MISSION_OPTION,
  type Command,
  type Session,
  type Values,
} from "../command.ts";
import { lines } from "../markdown.ts";
import { annotated } from "../render/cards.ts";
import { missionLine, renderMission, renderMissions, renderResolution } from "../render/missions.ts";
import { wipeProgress } from "../terminal.ts";
import { writeOutput } from "../write-output.ts";
import { RESOLVE_OPTIONS } from "./resolve-fork.ts";

/** Its success opens the Mission gate. */
const takingUp = (
  command: Command,
  prepare: (values: Values, session: Session) => Values | Promise<Values> = (values) => values,
): Command => ({
  ...command,
  async run(values, session) {
    const reply = await command.run(await prepare(values, session), session);
    if (!session.dryRun) noteMissionTakenUp(rootFor({}, session));
    return reply;
  },
});

/** A terminal asks, unless the goal is that of an open Mission. */
async function withPerspective(values: Values, session: Session): Promise<Values> {
  if (values.perspective !== undefined || session.json || !isatty(0) || !isatty(1)) return values;
  const isNew = await perform(operations.start, values, { ...session, dryRun: true }).then(
    ({ resumed }) => !resumed,
    (error: unknown) => errorCode(error) === "perspective-needed",
  );
  if (!isNew) return values;
  wipeProgress();
  const perspective = await askPerspective(suggestPerspective(String(values.goal)));
  return { ...values, perspective: perspective ?? refuse("cancelled", "No Mission was started.") };
}

const editing = (
  command: Pick<Command, "usage" | "summary" | "options" | "examples" | "takesProse">,
): Command =>
  commandFor({
    ...command,
    options: [MISSION_OPTION, ...(command.options ?? [])],
    operation: operations.missionEdit,
    render: ({ id, objective, perspective, activity, objectiveChanged }) =>
      lines(
        annotated(`${id} ${objective}`, perspective, activity),
        objectiveChanged && "Assessments made under another objective have lapsed.",
      ),
  });

const status = commandFor({
  usage: "status",
  summary: "Show each Mission's Outcome, and write the reports",
  options: [
    ["--refresh", "write the reports in .trama/local/reports/, as HTML, Markdown and JSON"],
    ["--open", "write them, and open the HTML in a browser"],
    ["--language <language>", "en or pt-BR (default: by the setting language)"],
  ],
  examples: ["trama status --refresh --language pt-BR"],
  operation: operations.status,
  render: (result, { link }) =>
    lines(renderMissions(result), result.reports && `Report: ${link(result.reports.html)}`),
});

export const missionCommands: Command[] = [
  takingUp(
    commandFor({
      usage: "start",
      summary: "Start a Mission, or resume the open one that has exactly this goal",
      details: "It needs no Model, and makes `.trama/` if there is none. See [Missions](missions.md).",
      options: [
        ["--goal <text>", "what is to be achieved"],
        ["--perspective <perspective>", "product_engineer, fde or mixed; a terminal asks"],
        ["--context <text>", "what else is known, in Markdown"],
      ],
      takesProse: true,
      examples: ['trama start --goal "Fewer carts are abandoned" --perspective product_engineer'],
      operation: operations.start,
      render: ({ id, objective, perspective, perspectiveSource, resumed }) =>
        lines(
          annotated(
            `${resumed ? "Resumed" : "Started"} Mission ${id}: ${objective}`,
            perspective,
            perspectiveSource === "inferred" && "inferred",
          ),
          `Next: \`trama ${resumed ? "resume" : perspective === "product_engineer" ? "mission define next" : 'criterion add --text "…"'} --mission ${id}\``,
        ),
    }),
    withPerspective,
  ),
  takingUp(
    commandFor({
      usage: "resume [mission]",
      summary: "Show all of a Mission: its Outcome, criteria, work, Evidence and what is linked to it",
      options: [MISSION_OPTION],
      examples: ["trama resume"],
      operation: operations.resume,
      render: renderMission,
    }),
  ),
  {
    ...status,
    async run({ open, ...values }, session) {
      const reply = await status.run(open ? { ...values, refresh: true } : values, session);
      const { reports } = reply.json as { reports: { html: string } | null };
      if (open && reports && !session.dryRun)
        await openBrowser(pathToFileURL(join(rootFor({}, session), reports.html)).href);
      return reply;
    },
  },
  commandFor({
    usage: "mission list",
    summary: "List the Missions",
    examples: ["trama mission list"],
    operation: operations.missionList,
    render: renderMissions,
  }),
  editing({
    usage: "mission edit",
    summary: "Change a Mission's objective or context",
    options: [
      ["--goal <text>", "a new objective; the assessments lapse"],
      ["--context <text>", "new context"],
      ASKED_OPTION,
    ],
    takesProse: true,
    examples: ['trama mission edit --context "Half of them stop at the address form."'],
  }),
  editing({
    usage: "mission workflow set [perspective]",
    summary: "Change a Mission's perspective",
    options: [["--perspective <perspective>", "product_engineer, fde or mixed"]],
    examples: ["trama mission workflow set product_engineer"],
  }),
  editing({
    usage: "mission workflow activity [activity]",
    summary: "Say what is going on in a Mission now",
    options: [
      [
        "--activity <activity>",
        "product_framing, discover, define, scope, prototype, implement, validate, launch or learn",
      ],
    ],
    examples: ["trama mission workflow activity define"],
  }),
  {
    usage: "mission export [mission]",
    summary: "Write a pack of a Mission's objective and only what you select",
    details: "Evidence is a reference in it too, never content.",
    options: [
      MISSION_OPTION,
      ["--context", "include its context"],
      ["--evidence <id...>", "include this Evidence"],
      ["--knowledge <id...>", "include this linked Knowledge"],
      ["--out <file>", "where to write it (default: standard output)"],
    ],
    writes: true,
    examples: ["trama mission export --context --out pack.json"],
    async run({ out, ...values }, session) {
      const pack = await perform(operations.missionExport, values, session);
      return { json: pack, text: writeOutput(out, `${JSON.stringify(pack, null, 2)}\n`, session, "json") };
    },
  },
  commandFor({
    usage: "mission resolve",
    summary: "Resolve a fork, which a merge of branches can leave, by keeping one of its records",
    details: "`trama resume` shows the forks. See [Missions](missions.md#branches-and-forks).",
    options: [...RESOLVE_OPTIONS, ["--mission <id>", "which Mission (default: the record's)"]],
    examples: [],
    operation: operations.missionResolve,
    render: renderResolution,
  }),
  commandFor({
    usage: "mission close [mission]",
    summary: "Close a Mission; its Outcome is still computed",
    options: [MISSION_OPTION],
    examples: ["trama mission close --dry-run"],
    operation: operations.missionClose,
    render: missionLine,
  }),
  commandFor({
    usage: "mission reopen [mission]",
    summary: "Open a closed Mission again",
    options: [MISSION_OPTION],
    examples: [],
    operation: operations.missionReopen,
    render: missionLine,
  }),
  {
    usage: "profile set [perspective]",
    summary: "Save the perspective to suggest for your Missions: product_engineer, fde, mixed or auto",
    details:
      "With `auto`, a few phrases in the goal suggest it. Where nobody can be asked, the suggestion is taken and recorded as inferred.",
    options: [["--ask <when>", "always: never take the suggestion unasked; or in-terminal (the default)"]],
    writes: true,
    examples: ["trama profile set auto --ask always --dry-run"],
    run(values, session) {
      const profile = setProfile(values, session);
      return {
        json: profile,
        text: () =>
          `${session.dryRun ? "Would save" : "Saved"} in ${profile.path}: ${profile.perspective ?? "no perspective"}, ask ${profile.ask}.`,
      };
    },
  },
];
