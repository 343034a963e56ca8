import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { shippedFile } from "../../workflow/shipped.ts";
import { pageOf, policyFor } from "../protocol.ts";
import { Host } from "./host.ts";
import { ownTerminal } from "./own-terminal.ts";

const ASSETS = new Map([
  ["/app.js", "text/javascript"],
  ["/elk.js", "text/javascript"],
  ["/app.css", "text/css"],
]);
const LARGEST_BODY = 1024 * 1024;

const HEADERS = {
  "content-security-policy": `${policyFor("'self'")}; frame-ancestors 'none'`,
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cache-control": "no-store",
};

function send(response: ServerResponse, status: number, type: string, body: string | Buffer): void {
  response.writeHead(status, { ...HEADERS, "content-type": `${type}; charset=utf-8` }).end(body);
}

const fail = (response: ServerResponse, status: number, code: string, message: string): void =>
  send(response, status, "application/json", JSON.stringify({ error: { code, message } }));

/** Serves the panel on loopback, and gives its address. The token is in the fragment, which no request or log carries. */
export async function serve(root: string, port: number): Promise<string> {
  const host = new Host(root, ownTerminal());
  const token = randomBytes(24).toString("base64url");
  const expected = Buffer.from(`Bearer ${token}`);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, headers, socket } = request;
    const path = (request.url ?? "").replace(/\?.*/, "");
    // A name that merely resolves to this machine is some other site's.
    const isOwnHost = ["127.0.0.1", "localhost"].some(
      (name) => headers.host === `${name}:${socket.localPort!}`,
    );
    if (!isOwnHost || (headers.origin !== undefined && headers.origin !== `http://${headers.host!}`))
      return fail(response, 403, "forbidden", "This request is not from the panel.");
    if (!path.startsWith("/api/")) {
      if (path === "/") return send(response, 200, "text/html", pageOf(""));
      const type = ASSETS.get(path);
      return type
        ? send(response, 200, type, shippedFile(`panel${path}`))
        : fail(response, 404, "not-found", "There is no such page.");
    }

    const given = Buffer.from(headers.authorization ?? "");
    if (given.length !== expected.length || !timingSafeEqual(given, expected))
      return fail(response, 401, "unauthorized", "Open the address that `trama open` printed.");
    if (path === "/api/changes") {
      response.writeHead(200, { ...HEADERS, "content-type": "text/event-stream" }).flushHeaders();
      response.on("close", host.attend()).on(
        "close",
        host.listen(() => response.write("data: changed\n\n")),
      );
    } else if (method !== "POST") fail(response, 405, "usage", "An operation is called with POST.");
    else if (!(Number(headers["content-length"]) <= LARGEST_BODY))
      fail(response, 413, "too-large", "A request states its length, which is at most 1 MiB.");
    else
      send(
        response,
        200,
        "application/json",
        JSON.stringify(await host.call(path.slice("/api/".length), await json(request))),
      );
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error: unknown) => fail(response, 400, "invalid-input", String(error)));
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/#${token}`;
}
