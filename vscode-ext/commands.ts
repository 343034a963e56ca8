import { commands, window, type Disposable, type Uri } from "vscode";
import type { Destination } from "../panel/protocol.ts";
import { PLATFORM_NAMES, PLATFORMS } from "../workflow/assistants/platforms.ts";
import { chooseAgent } from "./choose-agent.ts";
import type { Connection } from "./connection.ts";
import type { DesignTabs } from "./design-tabs.ts";
import { launchJob } from "./launch-job.ts";
import type { Panels } from "./panels.ts";
import type { Projects } from "./projects.ts";
import { selectProjectRoot } from "./select-project.ts";
import { showFailure } from "./show-failure.ts";

export function registerCommands(projects: Projects, panels: Panels, tabs: DesignTabs): Disposable[] {
  async function initialize(connection: Connection): Promise<boolean> {
    const assistants = PLATFORMS.map((platform) => ({ label: PLATFORM_NAMES[platform], platform }));
    const chosen = await window.showQuickPick(assistants, {
      title: "Which coding assistants do you use here?",
      placeHolder: "Each is told about Trama, and kept from changing the Model without your approval",
      canPickMany: true,
    });
    if (!chosen) return false;
    const platforms = chosen.map(({ platform }) => platform);
    const { error } = await connection.call("initialize", { example: false, platforms });
    if (error) showFailure(error);
    else if ((await connection.call("settings", {})).result?.settings.agent === "")
      await chooseAgent(platforms);
    return !error;
  }

  /** Designing or importing is how a project begins, so neither needs one yet. */
  const ensureProject = async (connection: Connection): Promise<boolean> =>
    (await connection.call("settings", {})).error?.code !== "no-project" || initialize(connection);

  async function scan(connection: Connection): Promise<void> {
    const { result, error } = await connection.call("system", {});
    if (!result) return showFailure(error!);
    const parts = result.features.flatMap(({ id, machines }) => [
      { label: id, description: "Feature", refs: [id] },
      ...machines.map((machine) => ({ label: machine, description: `Machine in ${id}`, refs: [machine] })),
    ]);
    const chosen = await window.showQuickPick([{ label: "Everything", refs: [] }, ...parts], {
      title: "Scan the code against",
    });
    if (chosen) await launchJob(connection, panels, { kind: "scan", refs: chosen.refs });
  }

  async function updateSkills(connection: Connection): Promise<void> {
    const { result, error } = await connection.call("skillsUpdate", {});
    if (!result) return showFailure(error!);
    void window.showInformationMessage("The agent's skills are up to date.");
  }

  const onProject: Record<string, (connection: Connection, destination?: Destination) => unknown> = {
    open: (connection, destination) => panels.open(connection, destination),
    initialize: async (connection) => (await initialize(connection)) && panels.open(connection),
    import: async (connection) =>
      (await ensureProject(connection)) && launchJob(connection, panels, { kind: "import" }),
    design: async (connection) => (await ensureProject(connection)) && tabs.open(connection),
    scan,
    resolveDrifts: (connection) => launchJob(connection, panels, { kind: "resolve" }),
    runAll: (connection) => launchJob(connection, panels, { kind: "run" }),
    updateSkills,
  };
  return [
    commands.registerCommand("trama.sendDesign", (uri?: Uri) => tabs.sendNow(uri)),
    ...Object.entries(onProject).map(([name, run]) =>
      commands.registerCommand(`trama.${name}`, async (argument?: unknown, destination?: Destination) => {
        if (typeof argument === "string") return run(projects.at(argument), destination);
        const root = await selectProjectRoot(panels, name === "initialize");
        return root === undefined ? undefined : run(projects.at(root));
      }),
    ),
  ];
}
