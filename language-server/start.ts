import {
  DefaultDocumentBuilder,
  DefaultLangiumDocuments,
  DefaultServiceRegistry,
  DefaultWorkspaceManager,
  EmptyFileSystem,
  inject,
  type LangiumCoreServices,
  type LangiumDocument,
  type Module,
  type URI,
} from "langium";
import {
  createDefaultModule,
  createDefaultSharedModule,
  DefaultLanguageServer,
  startLanguageServer,
  type LangiumServices,
  type LangiumSharedServices,
  type PartialLangiumSharedServices,
} from "langium/lsp";
import type { InitializeParams, InitializeResult } from "vscode-languageserver";
import { createConnection, ProposedFeatures } from "vscode-languageserver/node";
import { TramaGeneratedModule, TramaGeneratedSharedModule } from "../language/generated/module.ts";
import { version } from "../workflow/build-info.ts";
import { providers } from "./providers.ts";
import { workspaceSymbols } from "./symbols.ts";
import { UpdateHandler } from "./update-handler.ts";
import { Workspace } from "./workspace.ts";

// Langium routes the protocol to the providers. Its own documents, index and linker stay empty: the
// compiler parses with the same grammar and links far faster, and one checker cannot disagree with itself.

class NoFiles extends DefaultWorkspaceManager {
  protected override traverseFolder = (): Promise<void> => Promise.resolve();
}

class NeverBusy extends DefaultDocumentBuilder {
  override waitUntil = (): Promise<never> => Promise.resolve(undefined as never);
}

class OnlyAddresses extends DefaultLangiumDocuments {
  override getOrCreateDocument = (uri: URI): Promise<LangiumDocument> =>
    Promise.resolve({ uri } as LangiumDocument);
}

class OneLanguage extends DefaultServiceRegistry {
  override getServices = (): LangiumCoreServices => this.all[0]!;
}

class TramaServer extends DefaultLanguageServer {
  /** Only the services that listen for the start; the rest would build a second parser. */
  protected override eagerLoadServices(): void {
    for (const language of this.services.ServiceRegistry.all)
      Reflect.get((language as LangiumServices).lsp, "CompletionProvider");
  }

  protected override buildInitializeResult(params: InitializeParams): InitializeResult {
    const { capabilities } = super.buildInitializeResult(params);
    return {
      capabilities: { ...capabilities, documentRangeFormattingProvider: false },
      serverInfo: { name: "Trama", version },
    };
  }
}

const sharedModule = (workspace: Workspace): Module<LangiumSharedServices, PartialLangiumSharedServices> => ({
  ServiceRegistry: (services) => new OneLanguage(services),
  workspace: {
    WorkspaceManager: (services) => new NoFiles(services),
    DocumentBuilder: (services) => new NeverBusy(services),
    LangiumDocuments: (services) => new OnlyAddresses(services),
  },
  lsp: {
    LanguageServer: (services) => new TramaServer(services),
    DocumentUpdateHandler: (services) => new UpdateHandler(services, workspace),
    WorkspaceSymbolProvider: ({ lsp }) => ({
      getSymbols: ({ query }) =>
        workspace.all.flatMap((folder) => workspaceSymbols(folder, query, lsp.FuzzyMatcher)),
    }),
  },
});

/** Serves on standard input and output, and ends the process when the editor says so or goes away. */
export function startServer(): void {
  const connection = createConnection(ProposedFeatures.all, process.stdin, process.stdout);
  const workspace = new Workspace();
  const shared = inject(
    createDefaultSharedModule({ connection, ...EmptyFileSystem }),
    TramaGeneratedSharedModule,
    sharedModule(workspace),
  );
  shared.ServiceRegistry.register(
    inject(createDefaultModule({ shared }), TramaGeneratedModule, providers(workspace)),
  );
  startLanguageServer(shared);
}
