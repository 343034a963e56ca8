import { spawn } from "node:child_process";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver-protocol/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { repository } from "../../scripts/definitions.ts";

export const applyEdits = (text: string, edits) =>
  TextDocument.applyEdits(TextDocument.create("", "markdown", 0, text), edits);

/** An editor that talks to the built `trama lsp --stdio`. Files are named by their path in `root`. */
export async function startClient(root: string, { watches = true, env = process.env } = {}) {
  const server = spawn(process.execPath, [join(repository, "dist/trama.cjs"), "lsp", "--stdio"], {
    env,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const connection = createMessageConnection(server.stdout, server.stdin);
  const uriOf = (path: string) => pathToFileURL(join(root, path)).href;
  const pathOf = (uri: string) => relative(root, fileURLToPath(uri)).replaceAll("\\", "/");
  const texts = new Map<string, string>();
  const diagnostics = new Map();
  const messages = [];
  const waiting = new Map();
  let version = 0;

  connection.onRequest("client/registerCapability", () => null);
  connection.onNotification("window/showMessage", ({ message }) => messages.push(message));
  connection.onNotification("window/logMessage", ({ message }) => messages.push(message));
  connection.onNotification("textDocument/publishDiagnostics", (params) => {
    diagnostics.set(pathOf(params.uri), params.diagnostics);
    waiting.get(pathOf(params.uri))?.();
  });
  connection.listen();
  const { capabilities } = await connection.sendRequest("initialize", {
    processId: process.pid,
    rootUri: null,
    workspaceFolders: [{ name: "root", uri: uriOf(".") }],
    capabilities: { workspace: { didChangeWatchedFiles: { dynamicRegistration: watches } } },
  });
  await connection.sendNotification("initialized", {});

  const textOf = (path: string) => texts.get(path) ?? readFileSync(join(root, path), "utf8");
  const request = (method: string, path: string, params = {}) =>
    connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: uriOf(path) }, ...params });

  /** Opens the file or changes its text, without saving. */
  function type(path: string, text: string) {
    const textDocument = { uri: uriOf(path), version: ++version };
    const isOpen = texts.has(path);
    texts.set(path, text);
    return isOpen
      ? connection.sendNotification("textDocument/didChange", { textDocument, contentChanges: [{ text }] })
      : connection.sendNotification("textDocument/didOpen", {
          textDocument: { ...textDocument, languageId: "markdown", text },
        });
  }

  /** The same, and waits until every diagnostic that follows from it has come. */
  async function edit(path: string, text = textOf(path)) {
    await Promise.all([new Promise((resolve) => waiting.set(path, resolve)), type(path, text)]);
    await connection.sendRequest("trama/nothing").catch(() => {});
    return diagnostics.get(path);
  }

  /** The position of the ‸ in a snippet of the file. */
  function positionOf(path: string, snippet: string) {
    const offset = textOf(path).indexOf(snippet.replace("‸", ""));
    if (offset === -1) throw new Error(`${path} does not hold ${snippet}`);
    return TextDocument.create("", "markdown", 0, textOf(path)).positionAt(offset + snippet.indexOf("‸"));
  }

  return {
    server,
    connection,
    capabilities,
    diagnostics,
    messages,
    uriOf,
    pathOf,
    textOf,
    request,
    type,
    edit,
    positionOf,
    at: (method: string, path: string, snippet: string, params = {}) =>
      request(method, path, { position: positionOf(path, snippet), ...params }),
    changedOnDisk: (path: string) =>
      connection.sendNotification("workspace/didChangeWatchedFiles", {
        changes: [{ uri: uriOf(path), type: 2 }],
      }),
    close(path: string) {
      texts.delete(path);
      return connection.sendNotification("textDocument/didClose", { textDocument: { uri: uriOf(path) } });
    },
    /** Applies a workspace edit and saves. */
    save({ changes = {}, documentChanges = [] }) {
      for (const change of [
        ...Object.entries(changes).map(([uri, edits]) => ({ textDocument: { uri }, edits })),
        ...documentChanges,
      ]) {
        const file = fileURLToPath(change.textDocument?.uri ?? change.uri ?? change.newUri);
        mkdirSync(dirname(file), { recursive: true });
        if (change.kind === "rename") renameSync(fileURLToPath(change.oldUri), file);
        else
          writeFileSync(
            file,
            change.kind === "create" ? "" : applyEdits(textOf(pathOf(change.textDocument.uri)), change.edits),
          );
      }
    },
    stop() {
      connection.dispose();
      server.kill();
    },
  };
}
