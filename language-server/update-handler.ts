import { URI, type TextDocument } from "langium";
import type { DocumentUpdateHandler, LangiumSharedServices } from "langium/lsp";
import {
  DidChangeWatchedFilesNotification,
  Event,
  type DidChangeWatchedFilesParams,
  type TextDocumentChangeEvent,
} from "vscode-languageserver";
import { Publisher } from "./diagnostics.ts";
import type { Folder, Workspace } from "./workspace.ts";

/** Lets the completion request that follows a keystroke go first. */
const PUBLISH_DELAY_MS = 15;
/** Where the editor does not watch files, how old a reading of the disk may get. */
const UNWATCHED_AGE_MS = 1000;

type Change = TextDocumentChangeEvent<TextDocument>;

/** Keeps the projects in step with the editor and the disk, and their diagnostics with them. */
export class UpdateHandler implements DocumentUpdateHandler {
  private readonly services: LangiumSharedServices;
  private readonly workspace: Workspace;

  /** Langium asks for it; nothing listens. */
  readonly onWatchedFilesChange = Event.None;
  private readonly publisher: Publisher;
  private readonly due = new Map<Folder, Set<string>>();
  private timer: NodeJS.Timeout | undefined;
  private isWatching = false;

  constructor(services: LangiumSharedServices, workspace: Workspace) {
    this.services = services;
    this.workspace = workspace;
    const connection = services.lsp.Connection!;
    this.publisher = new Publisher(
      (uri, diagnostics) => void connection.sendDiagnostics({ uri, diagnostics }),
    );
    let roots: string[] = [];
    services.lsp.LanguageServer.onInitialize(({ capabilities, workspaceFolders }) => {
      this.isWatching = capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration ?? false;
      roots = (workspaceFolders ?? []).map(({ uri }) => URI.parse(uri).fsPath);
    });
    services.lsp.LanguageServer.onInitialized(() => {
      if (this.isWatching) {
        connection.client
          .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: "**/.trama/**" }] })
          .catch(() => (this.isWatching = false));
      }
      for (const folder of roots.flatMap((root) => workspace.folderAt(root) ?? [])) this.schedule(folder);
    });
  }

  didChangeContent({ document }: Change): void {
    const { folder, path } = this.workspace.locate(document.uri) ?? {};
    if (!folder || !path?.endsWith(".md")) return;
    if (!this.isWatching && folder.live.age > UNWATCHED_AGE_MS) folder.live.forgetDisk();
    folder.open.add(path);
    folder.live.setBuffer(path, document.getText());
    this.schedule(folder, path);
  }

  didSaveDocument({ document }: Change): void {
    const { folder, path = "" } = this.workspace.locate(document.uri) ?? {};
    folder?.live.markSaved(path);
    if (!this.isWatching) this.changedOnDisk(document.uri);
  }

  didCloseDocument({ document }: Change): void {
    const { folder, path = "" } = this.workspace.locate(document.uri) ?? {};
    folder?.open.delete(path);
    folder?.live.setBuffer(path, null);
    this.changedOnDisk(document.uri);
  }

  didChangeWatchedFiles({ changes }: DidChangeWatchedFilesParams): void {
    for (const { uri } of changes) this.changedOnDisk(uri);
  }

  private changedOnDisk(uri: string): void {
    const folder = this.workspace.locate(uri)?.folder;
    folder?.live.forgetDisk();
    if (folder) this.schedule(folder);
  }

  private schedule(folder: Folder, path?: string): void {
    const paths = this.due.get(folder) ?? this.due.set(folder, new Set()).get(folder)!;
    if (path !== undefined) paths.add(path);
    this.timer ??= setTimeout(() => this.publish(), PUBLISH_DELAY_MS);
  }

  private publish(): void {
    this.timer = undefined;
    for (const [folder, paths] of this.due) {
      try {
        this.publisher.publish(folder, paths);
      } catch (error) {
        this.services.lsp.Connection!.console.error(`Could not check ${folder.live.root}: ${String(error)}`);
      }
    }
    this.due.clear();
  }
}
