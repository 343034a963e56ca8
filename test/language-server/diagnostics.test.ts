import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { once } from "node:events";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { repository } from "../../scripts/definitions.ts";
import { openProject } from "../../workflow/index.ts";
import { openEditor, ORDER_FILE } from "../support/editor.ts";
import { copyOf, example, filesOf, tempFolder, tramaJson } from "../support/projects.ts";
import { scrambledText, SEEDED } from "../support/random-machines.ts";
import { createRandom } from "../support/random.ts";
import { openShop, ORDER } from "../support/shop.ts";
import { writeFiles } from "../support/write-files.ts";

const DELIVERY = ".trama/model/fulfilment/delivery.md";
const codes = (diagnostics = []) => diagnostics.map(({ code }) => code);

test("an unsaved edit shows in other files, and goes when the file is closed", async () => {
  const { edit, textOf, diagnostics, close } = await openEditor();
  await edit(ORDER_FILE, textOf(ORDER_FILE).replaceAll("READY", "READYY"));
  expect(diagnostics.get(DELIVERY)).toMatchObject([
    { code: "unknown-event", severity: 1, message: expect.stringContaining("Did you mean `READYY`?") },
  ]);
  await close(ORDER_FILE);
  await vi.waitFor(() => expect(diagnostics.get(DELIVERY)).toEqual([]));
});

test("a project is checked at the start, and again when a file changes on disk", async () => {
  const { root, diagnostics, changedOnDisk } = await openEditor(example("flawed"));
  const path = ".trama/model/actors/member.md";
  await vi.waitFor(() => expect(codes(diagnostics.get(path))).toEqual(["unreceived-event"]), {
    timeout: 10_000,
  });
  writeFiles(root, { [path]: filesOf(root)[path].replace(/### COMPLAIN[^]*/, "") });
  await changedOnDisk(path);
  await vi.waitFor(() => expect(diagnostics.get(path)).toEqual([]));
});

test("an open file that is deleted leaves the Model, unless it has unsaved edits", async () => {
  const { root, edit, textOf, changedOnDisk, connection, uriOf, request } = await openEditor();
  const path = ".trama/model/actors/carrier.md";
  const text = textOf(path);
  async function writeAndCheck(content: string | null) {
    writeFiles(root, { [path]: content });
    await changedOnDisk(path);
    return codes(await edit(DELIVERY));
  }
  await edit(path);
  expect(await writeAndCheck(null)).toContain("unknown-owner");
  expect(await request("formatting", path, { options: {} })).toEqual([]);
  expect(await writeAndCheck(text)).toEqual([]);

  await edit(path, `${text}\nEdited.\n`);
  expect(await writeAndCheck(null)).toEqual([]);
  await writeAndCheck(textOf(path));
  await connection.sendNotification("textDocument/didSave", { textDocument: { uri: uriOf(path) } });
  expect(await writeAndCheck(null)).toContain("unknown-owner");
});

test("an editor that watches no files still sees the disk change", async () => {
  const { root, edit } = await openEditor(undefined, { watches: false });
  await edit(DELIVERY);
  writeFiles(root, { ".trama/model/actors/carrier.md": null });
  await vi.waitFor(async () => expect(codes(await edit(DELIVERY))).toContain("unknown-owner"), {
    timeout: 10_000,
    interval: 300,
  });
});

test("each project of a monorepo is checked alone, also through a link, and other Markdown not at all", async () => {
  const top = tempFolder();
  copyOf(join(repository, "examples/shop"), join(top, "apps/my shop"));
  copyOf(join(repository, "examples/flawed"), join(top, "elsewhere"));
  symlinkSync("elsewhere", join(top, "library"));
  const { edit, type, request, diagnostics } = await openEditor(top);
  await type("README.md", "## States\n### A\n- `");
  expect(await edit(`apps/my shop/${ORDER_FILE}`)).toEqual([]);
  expect(codes(await edit("library/.trama/model/lending/card.md"))).toEqual([
    "starved-state",
    "never-emitted",
  ]);
  const position = { line: 2, character: 3 };
  expect([
    diagnostics.has("README.md"),
    await request("completion", "README.md", { position }),
    await request("formatting", "README.md", { options: {} }),
  ]).toEqual([false, null, []]);
});

test("a Proposal's files are checked on top of the Model, which stays clean", async () => {
  const { root, trama, draft } = openShop();
  const id = await draft({ "actors/customer.md": [/$/, "\n### SEND_BACK\n"] });
  const copy = (await trama.proposalEdit({ id, path: ORDER })).path;
  const { edit, textOf, diagnostics } = await openEditor(root);
  expect(await edit(copy, textOf(copy).replace("`delivery.FAILED`", "`customer.SEND_BACK`"))).toEqual([]);
  expect(
    codes(await edit(copy, textOf(copy).replace("→ Delivered", "→ Delivred").replaceAll("READY", "SET"))),
  ).toEqual(["unknown-state"]);
  expect(diagnostics.get(copy.replace(/model\/.*/, "proposal.md"))).toMatchObject([
    { message: expect.stringContaining("In fulfilment/delivery.md") },
  ]);
  expect([diagnostics.get(ORDER_FILE), diagnostics.get(DELIVERY)]).toEqual([undefined, undefined]);
});

test("after random edits, the editor's diagnostics equal the command line's", async () => {
  const { root, addTask } = openShop();
  await addTask("order/Packing", "cart.ABANDONED");
  const saved = copyOf(root);
  const { edit, diagnostics } = await openEditor(root);
  const original = filesOf(root);
  const paths = Object.keys(original).filter((path) => path.startsWith(".trama/"));
  const random = createRandom(11);
  let seen = 0;

  for (let round = 0; round < 80; round++) {
    const path = round % 4 === 3 ? paths[(round >> 2) % paths.length] : random.pick(paths);
    const lines = original[path].split("\n");
    const at = random.below(lines.length);
    const changed = [
      lines.toSpliced(at, 1),
      lines.with(at, random.pick(lines)),
      lines.with(at, lines[at].slice(0, -2)),
      lines.with(at, `${lines[at]} 😀字`),
      lines,
      lines,
      lines,
    ];
    const text = random.pick(changed).join(random.pick(["\n", "\r\n"]));
    writeFiles(saved, { [path]: text });
    await edit(path, text);

    const { errors, warnings } =
      round % 20 === 0 ? tramaJson(saved, "analyze") : await openProject(saved).analyze();
    const expected = [...errors, ...warnings].map(
      (p) => `${p.path} ${p.line}:${p.column}-${p.endLine}:${p.endColumn} ${p.code} ${p.message} ${p.hint}`,
    );
    const actual = [...diagnostics].flatMap(([file, all]) =>
      all.map(
        ({ range: { start, end }, code, message }) =>
          `${file} ${start.line + 1}:${start.character + 1}-${end.line + 1}:${end.character + 1} ${code} ${message}`,
      ),
    );
    expect(actual.sort()).toEqual(expected.sort());
    seen += expected.length;
  }
  expect(seen).toBeGreaterThan(80);
});

test("no text stops the server, or blanks the rest of the file", async () => {
  const { edit, request, textOf, messages } = await openEditor();
  const sound = textOf(ORDER_FILE);
  const places = fc.constantFrom(
    ORDER_FILE,
    ORDER_FILE,
    ".trama/requirements/ui/screens.md",
    ".trama/tasks/abcdefgh-x.md",
  );
  await fc.assert(
    fc.property(places, scrambledText, fc.nat(8), fc.nat(20), async (path, junk, line, character) => {
      await edit(
        path,
        path === ORDER_FILE
          ? sound.replace("### Refunding", `${junk}\n### Refunding`)
          : `---\nrefs:\n  - ${junk}\n---\n# T\n## ${junk}`,
      );
      const position = { line: line + (path === ORDER_FILE ? 37 : 0), character };
      for (const method of [
        "completion",
        "hover",
        "definition",
        "documentHighlight",
        "prepareRename",
        "references",
        "foldingRange",
        "semanticTokens/full",
        "codeAction",
      ]) {
        await request(method, path, {
          position,
          range: { start: position, end: { line: 99, character: 0 } },
          context: { diagnostics: [] },
        });
      }
      expect((await request("documentSymbol", ORDER_FILE)).slice(0, 3).map(({ name }) => name)).toEqual([
        "Draft",
        "Awaiting payment",
        "Paid",
      ]);
    }),
    { ...SEEDED, numRuns: 150 },
  );
  expect(messages).toEqual([]);
});

test("the server ends when it is told to, and when the editor goes away", async () => {
  const [polite, gone] = [await openEditor(), await openEditor()];
  await polite.connection.sendRequest("shutdown");
  const exits = Promise.all([once(polite.server, "exit"), once(gone.server, "exit")]);
  await polite.connection.sendNotification("exit");
  gone.server.stdin.end();
  expect((await exits).map(([code]) => code)).toEqual([0, 1]);
});
