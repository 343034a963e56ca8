import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgsStringToArgv } from "string-argv";
import { expect, test } from "vitest";
import { commandGroups } from "../../cli/commands/index.ts";
import { checkCommands } from "../../cli/commands/check.ts";
import { exploreCommands } from "../../cli/commands/explore.ts";
import { MODEL_WORDS } from "../../cli/first-word.ts";
import { wordsOf } from "../../cli/program.ts";
import { repository } from "../../scripts/definitions.ts";
import { openProject } from "../../workflow/index.ts";
import { withLatestIds } from "../support/latest-id.ts";
import { cleanEnv, commitAll, copyOf, example, filesOf, tempFolder, trama } from "../support/projects.ts";
import { DRIFT, openShop, ORDER } from "../support/shop.ts";
import { writeFiles } from "../support/write-files.ts";

const commands = commandGroups.flatMap((group) => group.commands);

test("every command's examples run, in order", () => {
  const root = commitAll(example("shop"));
  const ids = {};
  for (const line of commands.flatMap(({ examples }) => examples)) {
    const [, ...args] = parseArgsStringToArgv(
      withLatestIds(root, line.replace("<id>", ids[line.split(" ")[1]])),
    );
    const result = trama(root, args);
    expect({ line, ...result }).toMatchObject({
      line,
      status: 0,
      stderr: "",
      stdout: expect.stringMatching(/\w|^$/),
    });
    ids[args[0]] ??= /(?:entry|request|as) ([\w-]+)/.exec(result.stdout)?.[1];
  }
});

const pages = (folder: string) =>
  Object.entries(filesOf(join(repository, folder))).map(([path, text]) => [`${folder}/${path}`, text]);
const PAGES = [
  ...pages("skills/built-in"),
  ...pages("docs").filter(([path]) => /^docs\/[^/]+(?<!commands|rules)\.md$/.test(path)),
];

/** The command lines of a page: those in `sh` blocks, with their here-documents, and those in code spans. */
function commandLinesOf(text: string) {
  const blocks = [...text.matchAll(/```sh\n([^]*?)```/g)].map(([, block]) => block).join("");
  const whole = [...blocks.matchAll(/^trama (.*?)(?: +#.*| <<'JSON'\n([^]*?)\nJSON)?$/gm)].map(
    ([, line, input]) => ({ line, input, isWhole: true }),
  );
  return [
    ...whole,
    ...[...text.matchAll(/`trama ([^`]+)`/g)].map(([, line]) => ({ line, input: "", isWhole: false })),
  ];
}

async function busyShop() {
  const { root, trama, draft, propose, apply, addTask } = openShop();
  const approved = (await apply({ "system.md": ["tea", "fine tea"] })).id;
  const done = await addTask("cart");
  await trama.taskMove({ id: done, column: "done" });
  const mission = (await trama.start({ goal: "Returns", perspective: "product_engineer" })).id;
  const execution = (await trama.executionStart({ title: "Work" })).id;
  const values = {
    mission,
    execution,
    criterion: (await trama.criterionAdd({ text: "It works", refs: ["order"] })).id,
    evidence: (await trama.evidenceAdd({ execution, file: "gift.mmd" })).id,
    knowledge: (await trama.knowledgeAdd({ text: "Tea keeps", sources: ["a tin"] })).id,
    question: (await trama.missionDefineQuestionRequest({ text: "Who?" })).id,
    proposal: await draft({ [ORDER]: ["One purchase", "A purchase"] }),
    "open-proposal": await propose({ "checkout/cart.md": ["so far", "until now"] }),
    "approved-proposal": approved,
    task: await addTask("payment"),
    "done-task": done,
    drift: (await trama.driftNew({ ...DRIFT, title: "Another" })).id,
    entry: (await trama.historyAdd({ title: "Carts", summary: "Done.", tasks: [done] })).id,
    request: (await trama.requestNew({ text: "Returns" })).id,
    ...{
      file: ORDER,
      log: "sample.jsonl",
      machine: "order",
      event: "order.READY",
      ref: "order",
      kind: "trap",
      code: "trap",
      holder: "run-abcd",
      job: (await trama.launch({ kind: "import" })).id,
    },
  };
  // A copy that outlives the test that creates it.
  return { root: commitAll(copyOf(root, mkdtempSync(join(tmpdir(), "shop-")))), values };
}

let sharedShop;
/** Each line runs on its own copy of the same project, so one that several pages show runs once. */
const passedCommandLines = new Set();

test.each(PAGES)("every command line in %s runs", async (_, text) => {
  const { root, values } = await (sharedShop ??= busyShop());
  const env = { ...cleanEnv, XDG_CONFIG_HOME: tempFolder() };
  const settings = {
    driftAutoPilot: "enabled",
    agent: "custom",
    agentCommand: [process.execPath, "-e", "0"],
  };
  writeFiles(env.XDG_CONFIG_HOME, { "trama/settings.json": JSON.stringify(settings) });
  for (const { line, input, isWhole } of commandLinesOf(text)) {
    // It runs until interrupted, and has tests of its own.
    if (/^open\b/.test(line)) continue;
    // In a sentence, a command may be named without its arguments, or need a moment that has not come.
    const isOnlyNamed =
      !isWhole && commands.some((command) => `${wordsOf(command).join(" ")} `.startsWith(`${line} `));
    const key = JSON.stringify([line, input, isWhole]);
    if (isOnlyNamed || passedCommandLines.has(key)) continue;
    const withoutShell = line.replace(/\$\(git merge-base [^)]*\)/, "HEAD");
    const args = parseArgsStringToArgv(
      withoutShell.replace(/<([\w -]+)>/g, (_, name) => values[name] ?? "words"),
    );
    const cwd = copyOf(root);
    if (/^task move <task> done --as/.test(line))
      await openProject({ root: cwd, as: values.holder }).taskMove({ id: values.task, column: "doing" });
    const { status, stderr } = trama(cwd, args, { input, env });
    expect([
      line,
      isWhole ? status : stderr.includes("usage") || status === 2,
      // An export says there how it differs from the Model.
      isWhole && args[0] !== "export" ? stderr : "",
    ]).toEqual([line, isWhole ? 0 : false, ""]);
    passedCommandLines.add(key);
  }
});

test("the launcher knows which commands are in the smaller program", () =>
  expect(MODEL_WORDS.toSorted()).toEqual([...checkCommands, ...exploreCommands].flatMap(wordsOf).sort()));
