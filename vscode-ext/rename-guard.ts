import { commands, languages, Range, WorkspaceEdit, type Disposable } from "vscode";
import { showFailure } from "./show-failure.ts";
import { TRAMA_DOCUMENTS } from "./trama-documents.ts";

/**
 * When a rename provider declines or fails, VS Code asks the next one, and its Markdown provider changes a heading
 * or moves a file without updating references. This provider ends that chain. It must be registered before the
 * language client's: VS Code asks the latest provider first, and built-in providers last.
 */
export const registerRenameGuard = (): Disposable =>
  languages.registerRenameProvider(TRAMA_DOCUMENTS, {
    async prepareRename(_document, position) {
      showFailure({
        message: "Trama found nothing to rename at the cursor.",
        hint: "Put the cursor on a declared State, Event or ID. If the file has only just opened, try again.",
      });
      // A rejection would reach the next provider, so the rename is cancelled and a location is returned.
      await commands.executeCommand("editor.cancelOperation");
      return { range: new Range(position, position), placeholder: " " };
    },
    provideRenameEdits: () => new WorkspaceEdit(),
  });
