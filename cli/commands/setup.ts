import { code, codeList, count } from "../../compiler/wording.ts";
import { lookUp } from "../../workflow/agents/look-up.ts";
import { PLATFORM_NAMES, PLATFORMS } from "../../workflow/assistants/platforms.ts";
import * as operations from "../../workflow/operations/index.ts";
import type { Written } from "../../workflow/perform.ts";
import { refuse } from "../../workflow/refusal.ts";
import { commandFor, type Command, type View } from "../command.ts";
import { lines, list, listSection, paragraphs } from "../markdown.ts";

const SKILLS_OPTION = [
  "--skills-dir <dir>",
  "where your agent looks for skills (default: .agents/skills; Claude Code: .claude/skills)",
] as const;

const PLATFORM_OPTION = ["--platform <name>", "claude, codex, cursor, gemini, copilot or omp"] as const;
const PROJECT_OPTION = ["--project", "for this project, which is the only scope"] as const;

function renderWritten({ files = [], kept }: Written & { kept: readonly string[] }, { link }: View): string {
  const byFolder = Map.groupBy(files, ({ path }) =>
    path.replace(/\/trama-[^/]+\/.*|(?<=^\.trama\/[^/]+)\/.*/, ""),
  );
  return lines(
    list(
      [...byFolder].map(([folder, { length }]) =>
        length === 1 ? link(folder) : `${link(folder)}: ${count(length, "file")}`,
      ),
    ),
    listSection("Not Trama's, so left alone (delete one to get ours):", kept.map(link)),
  );
}

export const setupCommands: Command[] = [
  commandFor({
    usage: "init",
    summary: "Start a project in this folder, and install the agent's skills",
    details:
      "Writes `system.md` and five empty Areas. It is safe to repeat, and never overwrites a file of yours.",
    options: [SKILLS_OPTION, ["--example", "start from the example shop"]],
    examples: ["trama init"],
    operation: operations.init,
    render: (result, view) =>
      result.files?.length === 0
        ? lines("The project is already set up.", renderWritten(result, view))
        : lines(
            "Wrote:",
            renderWritten(result, view),
            "\nNext, ask your agent to design something, or to import the code that you have. Its skills tell it how.",
            `\`trama install --platform <name>\` sets up ${codeList(PLATFORMS, "or")} to follow them, and guards the Model.`,
          ),
  }),
  commandFor({
    usage: "install",
    summary: "Set an assistant up for this project: its skills, a block in its instructions, and hooks",
    details:
      "All else in those files is kept, and a second run changes nothing. See [Assistants](assistants.md).",
    options: [
      PLATFORM_OPTION,
      ["--mission-gate", "hold its tools until a Mission is started or resumed in that turn"],
      ["--no-mission-gate", "take that gate away again"],
      PROJECT_OPTION,
    ],
    examples: ["trama install --platform claude"],
    operation: operations.install,
    input: ({ platform, missionGate }) => ({ platform, missionGate }),
    render: (result, view) =>
      lines(
        `${PLATFORM_NAMES[result.platform]} is ${result.files?.length === 0 ? "set up already" : "set up"}${result.missionGate ? ", with the Mission gate" : ""}.`,
        renderWritten(result, view),
        !lookUp(process.cwd(), "trama") &&
          "Its hooks run `trama`, which is not on your PATH. Until it is installed globally, they let every call through.",
      ),
  }),
  commandFor({
    usage: "uninstall",
    summary: "Remove what `install` added for an assistant, and nothing else",
    options: [PLATFORM_OPTION, PROJECT_OPTION],
    examples: ["trama uninstall --platform codex"],
    operation: operations.uninstall,
    input: ({ platform }) => ({ platform }),
    render: (result, view) =>
      lines(
        result.files?.length === 0
          ? `${PLATFORM_NAMES[result.platform]} was not set up.`
          : `Removed what \`install\` added for ${PLATFORM_NAMES[result.platform]}:`,
        renderWritten(result, view),
      ),
  }),
  {
    usage: "hook",
    summary: "Answer an assistant's hook: JSON on standard input, and a denial or nothing on standard output",
    details: "The hooks that `install` writes call this. It always exits with 0.",
    options: [PLATFORM_OPTION],
    examples: [],
    run: () => refuse("usage", "`hook` has to be the first word."),
  },
  commandFor({
    usage: "skills update",
    summary: "Rewrite the built-in skills and those made from the Requirements",
    details: "Only files that carry Trama's mark are replaced or deleted.",
    options: [SKILLS_OPTION],
    examples: ["trama skills update --skills-dir .claude/skills"],
    operation: operations.skillsUpdate,
    render: (result, view) =>
      lines(
        result.files?.length === 0 ? "The skills are up to date." : "Updated:",
        renderWritten(result, view),
      ),
  }),
  commandFor({
    usage: "settings",
    summary: "Show the settings in force, and where to change them",
    examples: ["trama settings"],
    operation: operations.settings,
    render({ settings, projectNames, ignored, projectFile, userFile }, { link }) {
      const those = (areProjects: boolean): string[] =>
        Object.entries(settings)
          .filter(([name]) => projectNames.includes(name) === areProjects)
          .map(([name, value]) => `${code(name)}: ${JSON.stringify(value)}`);
      return paragraphs(
        listSection(`## The project's, in ${link(projectFile)}`, those(true)),
        listSection(`## Yours, in ${userFile}`, those(false)),
        listSection(
          "## Ignored",
          ignored.map(
            ({ file, name }) =>
              `${code(name)} in ${file}: ${name in settings ? "it belongs in the other file" : "there is no such setting"}`,
          ),
        ),
      );
    },
  }),
];
