import { WorkspaceEdit, type ExtensionContext } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import { showFailure } from "./show-failure.ts";
import { TRAMA_DOCUMENTS } from "./trama-documents.ts";

let client: LanguageClient | undefined;

/** The server is the bundled command line, run by the editor's own Node. */
export function startLanguageClient(context: ExtensionContext): void {
  if (client) return;
  client = new LanguageClient(
    "trama",
    "Trama",
    { module: context.asAbsolutePath("dist/trama.cjs"), args: ["lsp"], transport: TransportKind.stdio },
    {
      documentSelector: TRAMA_DOCUMENTS,
      initializationOptions: { canTriggerSuggest: true },
      middleware: {
        // VS Code shows a provider's error only if no later provider returns an edit.
        async provideRenameEdits(document, position, newName, token, next) {
          try {
            return await next(document, position, newName, token);
          } catch (error) {
            if (!token.isCancellationRequested) showFailure(error as Error);
            return new WorkspaceEdit();
          }
        },
      },
    },
  );
  void client.start();
}

export const stopLanguageClient = (): Promise<void> | undefined => client?.stop();
