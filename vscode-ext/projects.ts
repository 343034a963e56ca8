import { delimiter, dirname, join } from "node:path";
import { EventEmitter, workspace, type Disposable, type ExtensionContext, type Uri } from "vscode";
import { writeShim } from "../workflow/agents/shim.ts";
import { OVERRIDES } from "../workflow/settings.ts";
import { Connection } from "./connection.ts";
import { editorSettings } from "./editor-settings.ts";

/** The project that a file below `.trama/` belongs to. */
export const rootOf = ({ scheme, fsPath }: Uri): string | undefined =>
  scheme === "file" ? /^(.*)[\\/]\.trama[\\/]/.exec(fsPath)?.[1] : undefined;

/** The projects that this window has had to do with. */
export class Projects implements Disposable {
  private readonly context: ExtensionContext;

  private readonly connections = new Map<string, Connection>();
  private readonly changes = new EventEmitter<Connection>();
  readonly onDidChange = this.changes.event;
  private readonly subscriptions: Disposable[];
  private shim: string | undefined;

  constructor(context: ExtensionContext) {
    this.context = context;
    const update = (): void => {
      for (const connection of this.connections.values()) connection.update();
      this.prepareTerminals();
    };
    this.subscriptions = [
      workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("trama") && update()),
      workspace.onDidGrantWorkspaceTrust(update),
    ];
  }

  at(root: string): Connection {
    if (!this.connections.has(root)) {
      const { context } = this;
      // Each version has its own, since a window that has not been reloaded still runs the old one.
      this.shim ??= writeShim(
        join(
          context.globalStorageUri.fsPath,
          `bin-${(context.extension.packageJSON as { version: string }).version}`,
        ),
      );
      const connection = new Connection(context, root, this.shim);
      connection.onMessage(({ kind }) => kind === "changed" && this.changes.fire(connection));
      this.connections.set(root, connection);
      this.prepareTerminals();
    }
    return this.connections.get(root)!;
  }

  /** A chat agent runs its commands in the editor's terminals, which so need `trama` and the editor's settings. */
  private prepareTerminals(): void {
    if (this.shim === undefined) return;
    const variables = this.context.environmentVariableCollection;
    variables.description = "Provides the `trama` command.";
    variables.append("PATH", `${delimiter}${dirname(this.shim)}`);
    for (const workspaceFolder of workspace.workspaceFolders ?? [])
      variables.getScoped({ workspaceFolder }).replace(OVERRIDES, editorSettings(workspaceFolder.uri.fsPath));
  }

  dispose(): void {
    for (const each of [...this.subscriptions, ...this.connections.values(), this.changes]) each.dispose();
  }
}
