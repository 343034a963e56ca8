import { isAbsolute, join, relative, sep } from "node:path";
import {
  commands,
  Range,
  TextEditorSelectionChangeKind,
  Uri,
  ViewColumn,
  window,
  type ExtensionContext,
  type WebviewPanel,
  type WebviewPanelSerializer,
} from "vscode";
import {
  pageOf,
  policyFor,
  type Destination,
  type Place,
  type ToApp,
  type ToHost,
} from "../panel/protocol.ts";
import { terminalName, type Connection } from "./connection.ts";
import { showFailure } from "./show-failure.ts";
import type { Projects } from "./projects.ts";

function pathIn(root: string, file: string): string | undefined {
  const path = relative(root, file);
  return `${path}${sep}`.startsWith(`..${sep}`) || isAbsolute(path) ? undefined : path.replaceAll(sep, "/");
}

function showSource(root: string, panel: WebviewPanel, { path, line }: Place): void {
  const file = join(root, path);
  if (pathIn(root, file) === undefined) return;
  const viewColumn = panel.viewColumn === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;
  void window
    .showTextDocument(Uri.file(file), {
      viewColumn,
      preserveFocus: true,
      preview: true,
      selection: new Range(line - 1, 0, line - 1, 0),
    })
    .then(undefined, () => showFailure({ message: `${path} cannot be opened.` }));
}

/** At most one panel for each project. They come back after a reload of the window. */
export class Panels implements WebviewPanelSerializer<{ root?: string } | undefined> {
  private readonly context: ExtensionContext;
  private readonly projects: Projects;

  private readonly panels = new Map<string, { panel: WebviewPanel; isReady: Promise<unknown> }>();

  constructor(context: ExtensionContext, projects: Projects) {
    this.context = context;
    this.projects = projects;
  }

  open(connection: Connection, destination?: Destination): void {
    if (!this.panels.has(connection.root)) {
      const column = window.activeTextEditor ? ViewColumn.Beside : ViewColumn.One;
      this.connect(
        window.createWebviewPanel("trama", "Trama", column, { retainContextWhenHidden: true }),
        connection,
      );
    }
    const { panel, isReady } = this.panels.get(connection.root)!;
    panel.reveal(undefined, destination !== undefined);
    if (destination)
      void isReady.then(() => panel.webview.postMessage({ kind: "go", ...destination } satisfies ToApp));
  }

  /** The roots of the projects whose panel is in `viewState`. */
  listRoots(viewState: "active" | "visible"): string[] {
    return [...this.panels].filter(([, { panel }]) => panel[viewState]).map(([root]) => root);
  }

  deserializeWebviewPanel(panel: WebviewPanel, state: { root?: string } | undefined): Promise<void> {
    if (state?.root === undefined || this.panels.has(state.root)) panel.dispose();
    else this.connect(panel, this.projects.at(state.root));
    return Promise.resolve();
  }

  private connect(panel: WebviewPanel, connection: Connection): void {
    const { root } = connection;
    const { webview } = panel;
    const assets = Uri.joinPath(this.context.extensionUri, "dist/panel");
    const post = (message: ToApp): void =>
      void (this.panels.get(root)?.panel === panel && webview.postMessage(message));
    function receive(message: ToHost): void {
      if (message.kind === "open") showSource(root, panel, message);
      else if (message.kind === "design") void commands.executeCommand("trama.design", root);
      else if (message.kind === "show-terminal")
        window.terminals.find(({ name }) => name === terminalName(message.job))?.show();
      else
        void connection
          .call(message.name, message.input as never)
          .then(({ result, error }) =>
            post({ kind: "answer", id: message.id, ...(error ? { error } : { result }) }),
          );
    }

    const subscriptions = [
      webview.onDidReceiveMessage(receive),
      connection.onMessage(({ kind }) => kind === "changed" && post({ kind })),
      window.onDidChangeTextEditorSelection(({ textEditor, selections: [selection], kind }) => {
        const path = pathIn(root, textEditor.document.uri.fsPath);
        // Only a cursor that the developer moved: one that the panel placed would come back as an echo.
        const isByHand =
          kind === TextEditorSelectionChangeKind.Keyboard || kind === TextEditorSelectionChangeKind.Mouse;
        if (path !== undefined && selection && isByHand)
          post({ kind: "cursor", path, line: selection.active.line + 1 });
      }),
    ];
    const isReady = new Promise((resolve) => subscriptions.push(webview.onDidReceiveMessage(resolve)));
    void isReady.then(() => post({ kind: "remember", root }));
    this.panels.set(root, { panel, isReady });
    connection.update(true);
    panel.onDidDispose(() => {
      this.panels.delete(root);
      for (const subscription of subscriptions) subscription.dispose();
      connection.update(false);
    });
    webview.options = { enableScripts: true, localResourceRoots: [assets] };
    webview.html = pageOf(webview.asWebviewUri(assets).toString(), policyFor(webview.cspSource));
  }
}
