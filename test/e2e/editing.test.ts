import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import * as prettier from "prettier";
import { describe, expect, test } from "vitest";
import { diffModels } from "../../compiler/diff/diff-models.ts";
import { formatFile } from "../../compiler/format-file.ts";
import { stateNames } from "../../compiler/outline.ts";
import { compileFiles, LOAN } from "../support/compile-files.ts";
import { commitAll, filesOf, trama as run, tramaJson } from "../support/projects.ts";
import { randomStates, scrambledText, SEEDED, textOf } from "../support/random-machines.ts";
import { createRandom } from "../support/random.ts";
import { DRIFT, openShop, ORDER } from "../support/shop.ts";
import { writeFiles } from "../support/write-files.ts";

const MODEL_ORDER = `.trama/model/${ORDER}`;

describe("rename", () => {
  test("of any element, in any order, keeps the Model, and renaming back restores every byte", async () => {
    const { root, trama, addTask, change } = openShop();
    await trama.init();
    await addTask("order/Packing/warehouse.OUT_OF_STOCK", "requirements/ui#payment/Declined", "fulfilment");
    await trama.driftNew({ ...DRIFT, refs: ["delivery.FAILED"] });
    change(MODEL_ORDER, ["→ Paid", "→ Paid: never emits `order.READY` or READY."]);
    change(".trama/model/checkout/cart.md", [/\n/g, "\r\n"]);
    const before = filesOf(root);
    const { checked } = await trama.analyze();
    const random = createRandom(3);
    const done = [];

    for (let round = 0; round < 40; round++) {
      const { features, actors } = await trama.system();
      const machine = await trama.machine({ id: random.pick(features.flatMap(({ machines }) => machines)) });
      const state = random.pick(machine.states.flatMap((each) => [each, ...each.children]));
      const [ref, name] = random.pick([
        [random.pick([...features, ...actors, machine]).id, `id-${round}`],
        [`${machine.id}/${state.name}`, `Étape ${round} 😀`],
        [
          random.pick([...machine.events.map((event) => event.ref), ...random.pick(actors).events]),
          `EVENT_${round}`,
        ],
      ]);
      done.push(await trama.rename({ ref, name }));
      expect(await trama.analyze()).toMatchObject({ errors: [], warnings: [], checked });
    }
    for (const { from, to } of done.reverse())
      await trama.rename({ ref: to, name: from.replace(/^[^/.]*[/.]/, "") });
    expect(filesOf(root)).toEqual(before);
  });

  test.each([
    ["order/Paid", "shipped", "name-taken"],
    ["order", "customer", "name-taken"],
    ["checkout", "cart", "name-taken"],
    ["order.READY", "PLACED", "name-taken"],
    ["order.READY", "PDF", "name-taken"],
    ["order/Paid", "Paid #", "name-taken"],
    ["order/Paid", "Paid (cash)", "invalid-name"],
    ["order.READY", "ready", "invalid-name"],
    ["order", "system", "invalid-name"],
    ["order", "../x", "invalid-name"],
    ["order/Paid/customer.CANCEL", "X", "invalid-name"],
  ])("of %s to %j is refused", async (ref, name, code) => {
    const { trama, change, refused } = openShop();
    change(MODEL_ORDER, ["→ Paid", "→ Paid: sends a PDF."]);
    await refused(code, () => trama.rename({ ref, name }));
  });

  test("of an Event leaves URLs and paths alone", async () => {
    const { trama, change, read, refused } = openShop();
    const addresses =
      "https://wiki.example/READY?is=READY, `docs/READY.md`, READY.md, a\\READY and [it](READY)";
    change(MODEL_ORDER, ["→ Paid", `→ Paid: see ${addresses}.`]);
    await refused("name-taken", () => trama.rename({ ref: "order.READY", name: "PACKED" }));
    change(MODEL_ORDER, ["(READY).", "(READY). Not READY/PLACED; emits READY/late."]);
    await trama.rename({ ref: "order.READY", name: "PACKED" });
    expect(read(MODEL_ORDER)).toContain(`${addresses}. Not PACKED/PLACED; emits PACKED/late.`);
  });

  test("of a Feature takes its images along", async () => {
    const { root, trama } = openShop();
    const image = Buffer.from([0x89, 0, 0xff]);
    writeFiles(root, { ".trama/model/checkout/img/flow.png": image });
    await trama.rename({ ref: "checkout", name: "buying" });
    expect(readFileSync(join(root, ".trama/model/buying/img/flow.png"))).toEqual(image);
    expect(Object.keys(filesOf(root)).filter((path) => path.includes("checkout"))).toEqual([]);
  });

  test.each([
    ["order/Paid", "Settled"],
    ["order.READY", "BOXED"],
    ["order", "purchase"],
    ["customer", "buyer"],
    ["fulfilment", "shipping"],
  ])("of %s by an agent is a draft, which on approval does the same", async (ref, name) => {
    const [direct, proposed] = [openShop(), openShop()];
    for (const { addTask } of [direct, proposed])
      await addTask("order/Paid/customer.CANCEL", "order.READY", "fulfilment");
    await direct.trama.rename({ ref, name });
    const model = filesOf(join(proposed.root, ".trama/model"));
    const { proposal: id } = await proposed.agent("a").rename({ ref, name });
    expect(filesOf(join(proposed.root, ".trama/model"))).toEqual(model);
    await proposed.trama.proposalSubmit({ id });
    expect(await proposed.trama.proposalApprove({ id })).toMatchObject({ tasks: [] });
    const outcome = async ({ root, trama }) => [
      filesOf(join(root, ".trama/model")),
      filesOf(join(root, ".trama/requirements")),
      (await trama.taskList()).tasks[0].refs,
    ];
    expect(await outcome(proposed)).toEqual(await outcome(direct));
  });
});

describe("format", () => {
  const formatted = (body: string) => formatFile(LOAN, `# Loan\n## States\n${body}`, {});

  test("gives arrows, bullets, markers and titles one spelling, and keeps a following line out of the Transition", async () =>
    expect(
      await formatFile(
        LOAN,
        "# Loan\n## STATES\n### A( Initial )\n*   `member.RETURN`-->a :*why*\nMore.\n",
        {},
      ),
    ).toEqual({
      text: "# Loan\n\n## States\n\n### A (initial)\n\n- `member.RETURN` → a: _why_\n\nMore.\n",
    }));

  test.each([
    ["### A (initial)\n+ `member.RETURN` → A\n", "Line 4 has to be corrected first (ignored-transition)."],
    ["### *A* b (initial)\n", "Prettier would change the State `*A* b`."],
    ["### A (initial)\n\nB\n---\n", null],
    ["### A (initial)\n\n+ `flag` is set\n", "Prettier would"],
    ["### A (initial)\n\n| a | b |\n|-|-|\n| `x|y` |\n", "the code span `x|y`"],
    ["### A (initial)\n\n1. a\n1. b\n7. c\n", "renumber a list"],
    ["### A (initial)\n\n```js\nlet a=1\n```\n", "the code in a fence"],
  ])("never changes the meaning of %j", async (body, reason) => {
    const result = await formatted(body);
    if (reason) expect(result.reason).toContain(reason);
    else expect(compileFiles({ [LOAN]: result.text ?? `# Loan\n## States\n${body}` }).errors).toEqual([]);
  });

  test("is no change in behaviour, whereas a change in code or signs is", async () => {
    const body =
      "### A (initial)\n*x* and __y__, a * b `*c*`\n\n***\n\n|a|b|\n|-|:-:|\n|long|`d`|\n\n*   e\n\n    ~~~text\n    f  *g*\n    ~~~\n\n1. h\n1. i\n";
    const { text } = await formatted(body);
    const changesTo = (after: string) =>
      diffModels(
        compileFiles({ [LOAN]: `# Loan\n## States\n${body}` }).model,
        compileFiles({ [LOAN]: after }).model,
      ).changes;
    expect(changesTo(text)).toEqual([]);
    for (const [from, to] of [
      ["* b", "+ b"],
      ["*c*", "_c_"],
      ["*g*", "_g_"],
    ])
      expect(changesTo(text.replace(from, to))).toHaveLength(1);
  });

  test("keeps the Model of any Machine, and Prettier then leaves it as it is", async () => {
    let changed = 0;
    await fc.assert(
      fc.property(
        randomStates(4),
        fc.constantFrom("→", "->", " --> "),
        fc.oneof(fc.constant(""), scrambledText),
        async (states, arrow, junk) => {
          const before = textOf(states, ({ target }) => `\`member.RETURN\`${arrow}${target.name}`).replace(
            "## Events",
            `${junk}\n## Events`,
          );
          const { text } = await formatFile(LOAN, before.replace(/\r\n?/g, "\n"), {});
          if (text === undefined) return;
          const [old, now] = [before, text].map((each) => compileFiles({ [LOAN]: each }));
          const shape = ({ model, errors }) => [
            stateNames(model.machines.get("loan").outline),
            model.machines.get("loan").outline.packed,
            errors.map(({ code }) => code),
          ];
          expect(shape(now)).toEqual(shape(old));
          if (junk === "") expect(diffModels(old.model, now.model).changes).toEqual([]);
          expect(await prettier.format(text, { parser: "markdown" })).toBe(text);
          changed++;
        },
      ),
      { ...SEEDED, numRuns: 600 },
    );
    expect(changed).toBeGreaterThan(300);
  });

  test("keeps the line endings of a file that has only CR", () => {
    const { root, read, change } = openShop();
    change(MODEL_ORDER, [/\n/g, "\r"]);
    const before = read(MODEL_ORDER);
    expect(run(root, ["format", "--check"]).status).toBe(0);
    change(MODEL_ORDER, [/→/g, "->"]);
    run(root, ["format"]);
    expect(read(MODEL_ORDER)).toBe(before);
  });

  test("lays a file out again when the options have changed since", () => {
    const { root } = openShop();
    const changed = () => tramaJson(root, "format", "--check").changed;
    expect([changed(), changed()]).toEqual([[], []]);
    writeFiles(root, { ".prettierrc": "proseWrap: always\nprintWidth: 70\n" });
    expect([changed(), changed()]).toEqual(Array(2).fill(expect.arrayContaining([".trama/model/system.md"])));
  });

  test("follows the project's Prettier options, keeps line endings, and checks without writing", async () => {
    const { root, read, change } = openShop();
    writeFiles(root, {
      ".prettierrc":
        "proseWrap: always\nprintWidth: 100\noverrides:\n  - files: '*.md'\n    options: {singleQuote: true}\n",
    });
    change(MODEL_ORDER, ["One purchase", `${"Long ".repeat(30)}\n\n\`\`\`js\nlet a = 'b';\n\`\`\`\n`]);
    change(MODEL_ORDER, [/\n/g, "\r\n"]);
    const before = filesOf(root);
    expect(tramaJson(root, "format", "--check")).toMatchObject({
      exitCode: 1,
      changed: expect.arrayContaining([MODEL_ORDER]),
    });
    expect(filesOf(root)).toEqual(before);
    expect([run(root, ["format"]).status, run(root, ["format", "--check"]).stdout]).toEqual([
      0,
      "Every file is formatted.\n",
    ]);
    const options = await prettier.resolveConfig(join(root, MODEL_ORDER));
    expect(read(MODEL_ORDER)).toContain("let a = 'b';\r\n");
    expect(
      await prettier.check(read(MODEL_ORDER), { ...options, parser: "markdown", endOfLine: "crlf" }),
    ).toBe(true);
  });

  test.each([
    { "prettier.config.cjs": "RUN" },
    { ".prettierrc": '"./shared.cjs"', "shared.cjs": "RUN" },
    { ".prettierrc.json5": '// ours\n"./shared.cjs"', "shared.cjs": "RUN" },
    { "package.json": '{"prettier": "./shared.cjs"}', "shared.cjs": "RUN" },
    { ".prettierrc": "plugins: [./shared.cjs]", "shared.cjs": "RUN" },
  ])("runs no program of the repository's: %j", (files) => {
    const { root } = openShop();
    writeFiles(
      root,
      Object.fromEntries(
        Object.entries(files).map(([path, text]) => [
          path,
          text.replace("RUN", 'require("fs").writeFileSync("ran", "")'),
        ]),
      ),
    );
    expect(run(root, ["format"])).toMatchObject({ status: 0 });
    expect(filesOf(root).ran).toBeUndefined();
  });
});

test("diff gives the change in behaviour since a revision", async () => {
  const { root, trama, change } = openShop();
  commitAll(root);
  change(MODEL_ORDER, [/→/g, "->"]);
  expect(run(root, ["diff", "HEAD"]).stdout).toBe("No change in behaviour since `HEAD`.\n");
  await trama.rename({ ref: "order/Shipped", name: "Sent" });
  change(MODEL_ORDER, ["COMPLETED` -> Delivered", "COMPLETED` -> Cancelled: as ```agreed```"]);
  expect(run(root, ["diff", "HEAD"]).stdout).toBe(
    [
      "## Change in behaviour since `HEAD`\n\n### fulfilment/order.md\n````diff",
      "- State Shipped\n+ State Sent (renamed)",
      "- Sent: delivery.COMPLETED → Delivered\n+ Sent: delivery.COMPLETED → Cancelled: as ```agreed```\n````\n",
      "### Warnings gained\n- unreachable-state `order/Delivered`: Nothing leads to `Delivered`.\n",
    ].join("\n"),
  );
});

test.each([
  ["order", "purchase", "purchase/Paid", "Settled", "purchase/Settled"],
  ["order", "purchase", "purchase.READY", "PACKED", "purchase.PACKED"],
  ["customer", "buyer", "buyer.CANCEL", "QUIT", "buyer.QUIT"],
  ["fulfilment", "shipping", "order", "purchase", "purchase"],
])("diff sees two renames in %s to %s and %s to %s", async (id, newId, part, name, newPart) => {
  const { root, trama } = openShop();
  commitAll(root);
  await trama.rename({ ref: id, name: newId });
  await trama.rename({ ref: part, name });
  const { changes } = tramaJson(root, "diff", "HEAD");
  expect(
    changes
      .filter(({ change }) => change !== "changed")
      .map(({ change, ref }) => `${change} ${ref}`)
      .sort(),
  ).toEqual([`renamed ${newId}`, `renamed ${newPart}`].sort());
});

test.each(["HEAD..HEAD", "HEAD...HEAD", "HEAD..", "nowhere...HEAD"])(
  "the range %s is refused as one",
  (range) => {
    const { root } = openShop();
    commitAll(root);
    for (const command of [["diff"], ["analyze", "--since"]])
      expect(run(root, [...command, range]).stderr).toMatch(/Pass one revision[^]*git merge-base/);
  },
);
