import { commands, EventEmitter, ThemeIcon, window, type Disposable, TreeItem } from "vscode";
import type { Connection } from "./connection.ts";
import type { Projects } from "./projects.ts";

const QUIET_MS = 100;

/** What waits for the developer, in the activity bar, whose icon carries their number. */
export class DecisionsView implements Disposable {
  private readonly byRoot = new Map<string, TreeItem[]>();
  private readonly due = new Set<Connection>();
  private readonly changes = new EventEmitter<undefined>();
  private readonly view = window.createTreeView<TreeItem>("trama.decisions", {
    treeDataProvider: {
      onDidChangeTreeData: this.changes.event,
      getChildren: () => this.items,
      getTreeItem: (item) => item,
    },
  });
  private readonly subscription: Disposable;

  constructor(projects: Projects) {
    this.subscription = projects.onDidChange((connection) => {
      if (!this.due.has(connection)) setTimeout(() => void this.load(connection), QUIET_MS);
      this.due.add(connection);
    });
  }

  private get items(): TreeItem[] {
    return [...this.byRoot.values()].flat();
  }

  private async load(connection: Connection): Promise<void> {
    this.due.delete(connection);
    const { root } = connection;
    const { result } = await connection.call("decisions", {});
    if (result) void commands.executeCommand("setContext", "trama.hasProject", true);
    const icons = { proposal: "git-pull-request", drift: "warning", question: "question", job: "hubot" };
    this.byRoot.set(
      root,
      (result?.decisions ?? []).map(({ kind, number, title, id }) =>
        Object.assign(new TreeItem(title), {
          description: number ?? undefined,
          iconPath: new ThemeIcon(icons[kind]),
          command: {
            command: "trama.open",
            title: "Open",
            arguments: [root, { job: kind === "job" ? id : undefined }],
          },
        }),
      ),
    );
    const { length } = this.items;
    this.view.badge = { value: length, tooltip: `${length} to decide` };
    this.changes.fire(undefined);
  }

  dispose(): void {
    for (const each of [this.subscription, this.view, this.changes]) each.dispose();
  }
}
