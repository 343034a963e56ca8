import { join } from "node:path";
import type { LangiumDocument, Module } from "langium";
import type { LangiumServices, PartialLangiumServices } from "langium/lsp";
import {
  CompletionTriggerKind,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  type TextEdit,
} from "vscode-languageserver";
import { formatFile } from "../compiler/format-file.ts";
import { withLf } from "../language/line-endings.ts";
import { prettierOptions } from "../workflow/format/prettier-options.ts";
import { Refusal } from "../workflow/refusal.ts";
import { complete, TRIGGER_CHARACTERS } from "./completion/complete.ts";
import { hover } from "./hover.ts";
import { definition, highlights, references } from "./navigation.ts";
import { OpenFile } from "./open-file.ts";
import { editsBetween } from "./positions.ts";
import { quickFixes } from "./quick-fixes.ts";
import { prepareRename, rename } from "./rename.ts";
import { LEGEND, semanticTokens } from "./semantic-tokens.ts";
import { documentSymbols, foldingRanges } from "./symbols.ts";
import type { Workspace } from "./workspace.ts";

/** Langium's LSP services, each answered from the compiler's Model. All are silent outside a `.trama/`. */
export function providers(workspace: Workspace): Module<LangiumServices, PartialLangiumServices> {
  function inFile<T>({ uri }: LangiumDocument, answer: (file: OpenFile) => T): T | undefined {
    const located = uri.path.endsWith(".md") ? workspace.locate(uri) : undefined;
    try {
      return located?.folder.live.ask((project) =>
        // The editor may still show a file that has been deleted.
        project.textOf(located.path) === undefined ? undefined : answer(new OpenFile(project, located)),
      );
    } catch (error) {
      throw error instanceof Refusal
        ? new ResponseError(LSPErrorCodes.RequestFailed, `${error.message} ${error.hint ?? ""}`.trim())
        : error;
    }
  }

  async function formatDocument({ shared }: LangiumServices, document: LangiumDocument): Promise<TextEdit[]> {
    const file = inFile(document, (opened) => opened);
    if (!file?.document) return [];
    const { text } = file.lines;
    const { path } = file.document;
    const result = await prettierOptions([join(file.folder.live.root, file.path)])
      .then(([style]) => formatFile(path, withLf(text), style!))
      .catch((error: unknown) => {
        if (error instanceof Refusal) return { reason: error.message };
        throw error;
      });
    if ("text" in result) return editsBetween(text, result.text);
    void shared.lsp.Connection?.sendNotification(ShowMessageNotification.type, {
      type: MessageType.Warning,
      message: `Trama did not format this file. ${result.reason}`,
    });
    return [];
  }

  const tokens = (document: LangiumDocument) => inFile(document, semanticTokens) ?? semanticTokens(undefined);
  return {
    lsp: {
      CompletionProvider: ({ shared }) => {
        let canReopen = false;
        shared.lsp.LanguageServer.onInitialize(({ initializationOptions }) => {
          canReopen =
            (initializationOptions as { canTriggerSuggest?: unknown } | undefined)?.canTriggerSuggest ===
            true;
        });
        return {
          completionOptions: { triggerCharacters: TRIGGER_CHARACTERS },
          getCompletion: (document, { position, context }) =>
            inFile(document, (file) =>
              complete(
                file,
                position,
                context?.triggerKind !== CompletionTriggerKind.TriggerCharacter,
                canReopen,
              ),
            ),
        };
      },
      HoverProvider: () => ({
        getHoverContent: (document, { position }) => inFile(document, (file) => hover(file, position)),
      }),
      DefinitionProvider: () => ({
        getDefinition: (document, { position }) => inFile(document, (file) => definition(file, position)),
      }),
      ReferencesProvider: () => ({
        findReferences: (document, { position, context }) =>
          inFile(document, (file) => references(file, position, context.includeDeclaration)) ?? [],
      }),
      DocumentHighlightProvider: () => ({
        getDocumentHighlight: (document, { position }) =>
          inFile(document, (file) => highlights(file, position)),
      }),
      RenameProvider: () => ({
        prepareRename: (document, { position }) =>
          inFile(document, (file) => prepareRename(file, position)) as undefined,
        rename: (document, { position, newName }) =>
          inFile(document, (file) => rename(file, position, newName)),
      }),
      DocumentSymbolProvider: () => ({ getSymbols: (document) => inFile(document, documentSymbols) ?? [] }),
      FoldingRangeProvider: () => ({ getFoldingRanges: (document) => inFile(document, foldingRanges) ?? [] }),
      CodeActionProvider: () => ({
        getCodeActions: (document, { range }) => inFile(document, (file) => quickFixes(file, range)),
      }),
      SemanticTokenProvider: () => ({
        tokenTypes: Object.fromEntries(LEGEND.tokenTypes.map((type, index) => [type, index])),
        tokenModifiers: Object.fromEntries(
          LEGEND.tokenModifiers.map((modifier, index) => [modifier, 1 << index]),
        ),
        semanticTokensOptions: { legend: LEGEND, full: true, range: false },
        semanticHighlight: tokens,
        semanticHighlightRange: tokens,
        semanticHighlightDelta: tokens,
      }),
      Formatter: (services) => ({
        formatDocument: (document) => formatDocument(services, document),
        formatDocumentRange: () => [],
        formatDocumentOnType: () => [],
        formatOnTypeOptions: undefined,
      }),
    },
  };
}
