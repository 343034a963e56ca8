import { existsSync } from "node:fs";
import { join } from "node:path";
import { window, workspace, type ExtensionContext } from "vscode";
import { registerCommands } from "./commands.ts";
import { DecisionsView } from "./decisions-view.ts";
import { DesignTabs } from "./design-tabs.ts";
import { Panels } from "./panels.ts";
import { Projects, rootOf } from "./projects.ts";
import { registerRenameGuard } from "./rename-guard.ts";
import { trackSuggestionSelection } from "./suggestion-selection.ts";

/** A bundle of its own, which is most of the extension's code and which other Markdown never needs. */
let client: Promise<typeof import("./language-client.js")> | undefined;

const startLanguageClient = (context: ExtensionContext): void =>
  void (client ??= import("./language-client.js")).then(({ startLanguageClient: start }) => start(context));

export function activate(context: ExtensionContext): void {
  const projects = new Projects(context);
  const panels = new Panels(context, projects);
  const tabs = new DesignTabs(context, projects, panels);
  const decisions = new DecisionsView(projects);
  context.subscriptions.push(
    projects,
    tabs,
    decisions,
    registerRenameGuard(),
    trackSuggestionSelection(),
    window.registerWebviewPanelSerializer("trama", panels),
    ...registerCommands(projects, panels, tabs),
    // Any Markdown file activates the extension, since a project may lie anywhere. Only a project starts the server.
    workspace.onDidOpenTextDocument(({ uri }) => rootOf(uri) !== undefined && startLanguageClient(context)),
    workspace.onDidSaveTextDocument(({ uri }) => {
      const root = rootOf(uri);
      // With an error in the Model this is refused, and the next save tries again.
      if (root !== undefined && uri.path.includes("/.trama/requirements/"))
        void projects.at(root).call("skillsUpdate", { onlyRequirements: true });
    }),
  );

  // Starting a process holds up the editor's thread, so it is left until activation is over.
  setTimeout(() => {
    const roots = (workspace.workspaceFolders ?? [])
      .map(({ uri }) => uri.fsPath)
      .filter((folder) => existsSync(join(folder, ".trama")));
    for (const root of roots) projects.at(root);
    if (roots.length > 0 || workspace.textDocuments.some(({ uri }) => rootOf(uri) !== undefined))
      startLanguageClient(context);
  });
}

export const deactivate = async (): Promise<void> => (await client)?.stopLanguageClient();
