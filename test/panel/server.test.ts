import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { servePanel } from "../support/browser.ts";
import { cleanEnv, example, trama } from "../support/projects.ts";

test("the server answers only its own page, with its token", async () => {
  const root = example("shop");
  const { url, stop } = await servePanel(root, cleanEnv);
  onTestFinished(stop);
  const { hostname, port, hash } = new URL(url);
  const authorization = `Bearer ${hash.slice(1)}`;
  async function send(path: string, headers = {}, body = "{}") {
    const [response] = await once(
      request({ hostname, port, path, method: "POST", headers }).end(body),
      "response",
    );
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  const statusOf = async (...args) => (await send(...args)).status;

  expect(hostname).toBe("127.0.0.1");
  for (const path of ["/api/system", "/api/changes", "/api/nothing", "/api/"]) {
    expect(await statusOf(path)).toBe(401);
    expect(await statusOf(path, { authorization: authorization.toLowerCase() })).toBe(401);
  }
  expect(await statusOf("/api/system", { authorization, host: `shop.example:${port}` })).toBe(403);
  expect(await statusOf("/api/system", { authorization, origin: "https://shop.example" })).toBe(403);
  expect(await statusOf("/../trama.cjs")).toBe(404);
  expect(await statusOf("/api/system", { authorization }, "{")).toBe(400);
  expect((await send("/api/constructor", { authorization })).body).toContain("unknown-operation");
  expect(JSON.parse((await send("/api/system", { authorization })).body).result.name).toBe("Shop");

  const page = await send("/");
  expect(page.headers["content-security-policy"]).toMatch(/^default-src 'none'(?!.*unsafe)/);
  expect(page.body).not.toContain(hash.slice(1));
  expect(trama(root, ["open", "--no-browser", "--port", port]).stderr).toContain("is in use");
});

test("a change that comes right after another of the same file is announced too", async () => {
  const root = example("shop");
  const { url, stop } = await servePanel(root, cleanEnv);
  onTestFinished(stop);
  const { origin, hash } = new URL(url);
  const { body } = await fetch(`${origin}/api/changes`, {
    headers: { authorization: `Bearer ${hash.slice(1)}` },
  });
  const changes = body.getReader();
  await changes.read();
  for (let count = 0; count < 10; count++) {
    appendFileSync(join(root, ".trama/model/system.md"), "More.\n");
    expect((await changes.read()).done).toBe(false);
  }
  await changes.cancel();
});
