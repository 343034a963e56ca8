import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CORPUS, hasCorpus } from "../support/corpus.ts";
import { copyOf, filesOf, projectWith, tempFolder, trama, tramaJson } from "../support/projects.ts";
import { writeFiles } from "../support/write-files.ts";

describe.skipIf(!hasCorpus)("files of the original Trama", () => {
  const shop = () => copyOf(join(CORPUS, "trama/shop"));

  test("its shop is valid, with no warnings and one path to Shipped", () => {
    const root = shop();
    expect(tramaJson(root, "analyze", "--strict")).toMatchObject({ exitCode: 0, errors: [], warnings: [] });
    expect(tramaJson(root, "paths", "order", "Draft", "Shipped").paths).toHaveLength(1);
    expect(filesOf(root)).toEqual(filesOf(join(CORPUS, "trama/shop")));
  });

  test("its own Machines lack only their owners", () => {
    const machines = Object.entries(filesOf(join(CORPUS, "trama/machines")));
    const result = tramaJson(
      projectWith(Object.fromEntries(machines.map(([name, text]) => [`model/lending/${name}`, text]))),
      "validate",
    );
    expect(new Set(result.errors.map(({ code }) => code))).toEqual(new Set(["unknown-owner"]));
    expect(result).toMatchObject({ warnings: [], checked: { machines: 4, states: 9, transitions: 18 } });
  });

  test("an Area in one file has the sections of the folder that replaced it", () => {
    const root = shop();
    const sections = () => tramaJson(root, "requirements", "ui").sections.map(({ ref, text }) => [ref, text]);
    const expected = sections();
    writeFiles(join(root, ".trama"), {
      "requirements/ui/area.md": null,
      "requirements/ui/main.md": null,
      ...filesOf(join(CORPUS, "trama/legacy")),
    });
    expect([expected.length, sections()]).toEqual([3, expected]);
  });

  test("all its cards list and show, and stay as they are", () => {
    const root = shop();
    writeFiles(join(root, ".trama"), filesOf(join(CORPUS, "trama/cards")));
    const before = filesOf(root);
    const lists = {
      proposal: ["proposals", 5, "--all"],
      task: ["tasks", 5],
      drift: ["drifts", 2, "--all"],
      history: ["entries", 1],
    };
    for (const [kind, [key, count, ...flags]] of Object.entries(lists)) {
      const list = tramaJson(root, kind, "list", ...flags);
      expect([list[key].length, list.broken]).toEqual([count, []]);
      for (const { id, title } of list[key]) {
        expect(trama(root, [kind, "show", id])).toMatchObject({
          status: 0,
          stdout: expect.stringContaining(title),
        });
      }
    }
    expect(tramaJson(root, "drift", "show", "1cgp")).toMatchObject({
      resolution: "unified",
      options: { length: 2 },
    });
    expect(tramaJson(root, "drift", "show", "5")).toMatchObject({ task: "0046", options: [] });
    expect(filesOf(root)).toEqual(before);
  });

  test("replaying its four Proposals from an empty Model gives its Model", () => {
    const [original, root] = [shop(), tempFolder()];
    // The texts that the original's `init` wrote are not at hand, so those three files start as new.
    const asOpen = (text) =>
      text.replace("status: approved", "status: open").replace(/((?:system|area)\.md): \w{64}/g, "$1: new");
    const proposals = Object.entries(filesOf(join(original, ".trama/proposals"))).map(([path, text]) => [
      path,
      asOpen(text),
    ]);
    writeFiles(join(root, ".trama/proposals"), Object.fromEntries(proposals));
    for (const { id } of tramaJson(root, "proposal", "list").proposals)
      expect(tramaJson(root, "proposal", "approve", id).exitCode).toBe(0);
    for (const folder of [".trama/model", ".trama/requirements"])
      expect(filesOf(join(root, folder))).toEqual(filesOf(join(original, folder)));
    expect(tramaJson(root, "task", "show", "cv0jurdy")).toMatchObject({
      column: "todo",
      proposal: "rhftne3a",
      missing: [],
    });
  });
});
