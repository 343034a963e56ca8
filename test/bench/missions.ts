import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "../support/write-files.ts";
import { seededProject } from "./analyze.ts";
import { atMost, measure, NODE_START, pause, printTable, run, say, scratch, TRAMA } from "./measure.ts";

/** 200 criteria, 200 Executions, 300 files of Evidence and 300 assessments. */
export function seededMission(cwd: string, scale = 1) {
  const script = `(async () => { const trama = require(${JSON.stringify(join(TRAMA, "../sdk.cjs"))}).openProject(); const fs = require("fs");
    await trama.start({ goal: "Seeded", perspective: "fde" });
    const make = async (count, each) => { const made = []; for (let at = 0; at < count; at++) made.push((await each(at)).id); return made; };
    const criteria = await make(${200 * scale}, (at) => trama.criterionAdd({ text: "Criterion " + at, refs: at % 10 ? [] : ["machine-" + (at % 100) / 10] }));
    const executions = await make(${200 * scale}, (at) => trama.executionStart({ title: "Work " + at }));
    fs.mkdirSync("results");
    const evidence = await make(${300 * scale}, (at) => (fs.writeFileSync("results/" + at, "passed " + at), trama.evidenceAdd({ execution: executions[at % executions.length], file: "results/" + at })));
    await make(${300 * scale}, (at) => trama.assess({ criterion: criteria[at % criteria.length], result: "met", verifier: "mechanism:tests", evidence: [evidence[at]] }));
  })()`;
  run({ cwd, args: ["-e", script] });
  pause(100);
}

export function benchMissions() {
  say("missions");
  const { cwd } = seededProject("missions", { machines: 10 });
  seededMission(cwd);
  run({ cwd, args: [TRAMA, "install", "--platform", "claude", "--mission-gate"] });
  const hook = (tool_name: string, tool_input: object) => ({
    cwd,
    args: [TRAMA, "hook", "--platform", "claude"],
    input: JSON.stringify({ session_id: "s", cwd, tool_name, tool_input }),
  });
  const cases = {
    "A hook: the edit guard": [hook("Edit", { file_path: ".trama/model/system.md" }), 1.5],
    "A hook: the Mission gate": [hook("Bash", { command: "npm test" }), 1.5],
    "`resume`, 1,000 records": [{ cwd, args: [TRAMA, "resume"] }, 5],
  } as const;
  const ms = measure(
    { node: NODE_START, ...Object.fromEntries(Object.entries(cases).map(([name, [each]]) => [name, each])) },
    21,
  );
  printTable(
    ["Missions", "ms", "Node starts"],
    Object.entries(cases).map(([name, [, target]]) => [
      name,
      ms[name].toFixed(0),
      atMost(ms[name] / ms.node, target),
    ]),
  );

  say("discover");
  const big = join(scratch, "discover");
  writeFiles(
    big,
    Object.fromEntries(
      Array.from({ length: 50_000 }, (_, at) => [
        `src/${at % 50}/${at % 1000}/file-${at}.ts`,
        `${at}\n`.repeat(400),
      ]),
    ),
  );
  writeFileSync(join(big, ".gitignore"), "*.log\nnode_modules/\n/dist\n");
  pause(100);
  const discover = { cwd: big, args: [TRAMA, "discover"] };
  const times = measure(
    {
      first: { ...discover, before: () => rmSync(join(big, ".trama"), { recursive: true, force: true }) },
      again: discover,
    },
    1,
  );
  printTable(
    ["`discover`, 50,000 files", "ms"],
    [
      ["The first run", times.first.toFixed(0)],
      [`The next, with ${/(\d+) hashed/.exec(run(discover).stdout)[1]} to hash`, times.again.toFixed(0)],
    ],
  );
}
