import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import {
  commands,
  Range,
  ThemeColor,
  TabInputText,
  Uri,
  window,
  workspace,
  type Disposable,
  type ExtensionContext,
  type Tab,
  type TextDocument,
} from "vscode";
import type { Connection } from "./connection.ts";
import { launchJob } from "./launch-job.ts";
import type { Panels } from "./panels.ts";
import { rootOf, type Projects } from "./projects.ts";
import { showFailure } from "./show-failure.ts";

const UNSENT = "unsentRequests";
/** An ordinary save would format the text, or trim the space that has just been typed. */
const SAVE_AS_TYPED = "workbench.action.files.saveWithoutFormatting";
const SAVE_AFTER_MS = 150;

const fileOf = ({ input }: Tab): string | undefined =>
  input instanceof TabInputText ? input.uri.fsPath : undefined;

const tabsOf = (file: string): Tab[] =>
  window.tabGroups.all.flatMap(({ tabs }) => tabs).filter((tab) => fileOf(tab) === file);

async function saveDocument(document: TextDocument): Promise<void> {
  const { uri, version } = document;
  // The command saves whichever editor is active when it arrives, so its result is checked below.
  if (window.activeTextEditor?.document === document) await commands.executeCommand(SAVE_AS_TYPED);
  // A later change has scheduled its own save.
  if (document.version !== version) return;
  // The end of a save clears `isDirty` even if the text changed during that save, so the file is compared too.
  // Only VS Code may write the file: after any other write, it refuses its next save as a conflict.
  if (document.isDirty || (existsSync(uri.fsPath) && readFileSync(uri.fsPath, "utf8") !== document.getText()))
    await workspace.save(uri);
}

/** A design request is written in its own file, saved as it is typed, and sent when its tab is closed. */
export class DesignTabs implements Disposable {
  private readonly context: ExtensionContext;
  private readonly projects: Projects;
  private readonly panels: Panels;

  private readonly subscriptions: Disposable[];
  private readonly placeholder = window.createTextEditorDecorationType({
    after: {
      contentText: "What should change? Closing the tab sends it to your agent.",
      color: new ThemeColor("editorGhostText.foreground"),
    },
  });
  private timer: NodeJS.Timeout | undefined;

  constructor(context: ExtensionContext, projects: Projects, panels: Panels) {
    this.context = context;
    this.projects = projects;
    this.panels = panels;
    this.subscriptions = [
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) this.saveSoon(document);
      }),
      window.tabGroups.onDidChangeTabs(({ closed }) => {
        for (const file of closed.flatMap((tab) => fileOf(tab) ?? []))
          // A tab that is dragged to another group closes here a moment before it opens there.
          if (this.unsent.includes(file))
            setTimeout(
              () => tabsOf(file).length === 0 && this.unsent.includes(file) && void this.send(file),
              200,
            );
      }),
    ];
  }

  /** Kept across reloads. One that has been sent is not among them, so looking at it again sends nothing. */
  private get unsent(): string[] {
    return this.context.workspaceState.get(UNSENT, []);
  }

  async open(connection: Connection): Promise<void> {
    const { result, error } = await connection.call("requestNew", { text: null });
    if (!result) return showFailure(error!);
    const uri = Uri.file(join(connection.root, result.path));
    await this.context.workspaceState.update(UNSENT, [...this.unsent, uri.fsPath]);
    const editor = await window.showTextDocument(uri, { preview: false });
    editor.setDecorations(this.placeholder, [new Range(0, 0, 0, 0)]);
  }

  /** From the tab's menu. */
  async sendNow(uri = window.activeTextEditor?.document.uri): Promise<void> {
    if (!uri) return;
    await workspace.save(uri);
    const sending = this.send(uri.fsPath);
    await window.tabGroups.close(tabsOf(uri.fsPath));
    await sending;
  }

  /** If the launch fails, the request stays on the Board. */
  private async send(file: string): Promise<void> {
    void this.context.workspaceState.update(
      UNSENT,
      this.unsent.filter((other) => other !== file),
    );
    const connection = this.projects.at(rootOf(Uri.file(file))!);
    const id = basename(file, ".md");
    const { result } = await connection.call("requestShow", { id });
    if (result?.text.trim() === "") await connection.call("requestDelete", { id });
    else if (result) await launchJob(connection, this.panels, { kind: "design", request: id });
  }

  private saveSoon(document: TextDocument): void {
    if (!this.unsent.includes(document.uri.fsPath)) return;
    window.activeTextEditor?.setDecorations(this.placeholder, []);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void saveDocument(document), SAVE_AFTER_MS);
  }

  dispose(): void {
    this.placeholder.dispose();
    for (const subscription of this.subscriptions) subscription.dispose();
  }
}
