import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createMachine, getInitialSnapshot, getNextSnapshot } from "xstate";
import { exitsOf } from "../../compiler/analysis/graph.ts";
import { coveringWalks } from "../../compiler/analysis/scenarios.ts";
import { toEventName } from "../../compiler/names.ts";
import { COMMENTS_DROPPED } from "../../compiler/notations/chart.ts";
import { convertDiagram, writeMermaid, writeScxml, writeXState } from "../../compiler/notations/notations.ts";
import { guardOf } from "../../compiler/notations/rivals.ts";
import { repository } from "../../scripts/definitions.ts";
import { launchChromium } from "../support/browser.ts";
import { compileFiles, LOAN } from "../support/compile-files.ts";
import { CORPUS, hasCorpus } from "../support/corpus.ts";
import { randomStates, SEEDED, textOf } from "../support/random-machines.ts";
import { CHROMIUM } from "../support/vscode-tools.ts";

const EVENTS = ["member.BORROW", "member.RETURN", "member.WITHDRAW"];
const NAMES = [
  "State",
  "root",
  "a.b",
  "a_b",
  'Say "hi"; <b> & 100%',
  "direction LR",
  "#1 {x}",
  "__proto__",
  "注文 済",
  "1st\\",
  "[*]",
  "note",
  "--> x %% y",
];

function machineFrom(text: string) {
  const { model, errors } = compileFiles({ [LOAN]: text });
  expect(errors, text).toEqual([]);
  return model.machines.get("loan").document();
}

/** Machines with the names that other notations misread. */
const awkwardMachine = fc.tuple(randomStates(), fc.nat(12)).map(([states, shift]) => {
  states.forEach((state, index) => (state.name = NAMES[(index + shift) % NAMES.length]));
  let count = 0;
  const prose = (emits: number | null) =>
    emits === null ? "" : `: if ${NAMES[emits % NAMES.length]} ${count++}`;
  return machineFrom(
    textOf(
      states,
      ({ target, trigger, emits }) => `\`${EVENTS[trigger % 3]}\` → ${target.name}${prose(emits)}`,
    ),
  );
});

const shapeOf = ({ states, transitions }) => ({
  states: states
    .map(({ name, initial, final, parent }) => [name, initial, final, states[parent]?.name].join())
    .sort(),
  transitions: transitions
    .map(({ source, event, target, prose }) =>
      [states[source].name, event, states[target].name, prose].join(),
    )
    .sort(),
});

function converted(text: string, diagram?: number) {
  const result = convertDiagram(text, { id: "loan", diagram, isKnownEvent: (ref) => EVENTS.includes(ref) });
  if ("fault" in result) return result;
  return { ...result, machine: machineFrom(result.text) };
}

test("scenarios are walks from the start that take exactly the reachable Transitions", () =>
  fc.assert(
    fc.property(awkwardMachine, ({ graph }) => {
      const leaves = new Set([graph.start]);
      for (const leaf of leaves) for (const exit of exitsOf(graph, leaf)) leaves.add(graph.enters[exit]);
      const walks = coveringWalks(graph);
      for (const walk of walks)
        walk.forEach((exit, at) =>
          expect(exitsOf(graph, at === 0 ? graph.start : graph.enters[walk[at - 1]])).toContain(exit),
        );
      expect(new Set(walks.flat())).toEqual(new Set([...leaves].flatMap((leaf) => exitsOf(graph, leaf))));
    }),
    SEEDED,
  ));

test("the real XState can take every scenario of an export", () =>
  fc.assert(
    fc.property(awkwardMachine, (machine) => {
      const { states, transitions, graph } = machine;
      let wanted;
      const guards = Object.fromEntries(
        transitions.map((_, exit) => [guardOf(machine, exit), () => guardOf(machine, exit) === wanted]),
      );
      const logic = createMachine(JSON.parse(writeXState([machine]).text), { guards });
      const leafIn = (snapshot) =>
        snapshot._nodes.filter(({ type }) => type !== "compound").map(({ meta, key }) => meta?.name ?? key);
      for (const walk of coveringWalks(graph)) {
        let snapshot = getInitialSnapshot(logic);
        expect(leafIn(snapshot)).toEqual([states[graph.start].name]);
        for (const exit of walk) {
          wanted = guardOf(machine, exit);
          snapshot = getNextSnapshot(logic, snapshot, { type: transitions[exit].event });
          expect(leafIn(snapshot)).toEqual([states[graph.enters[exit]].name]);
        }
      }
    }),
    SEEDED,
  ));

test.for([writeMermaid, writeScxml])("an export converts back to the same Machine", (write) =>
  fc.assert(
    fc.property(awkwardMachine, (machine) => {
      // A name cannot hold `-->` again, and a guard that had no prose comes back with its name.
      fc.pre(machine.states.every(({ name }) => !name.includes("-->")));
      const back = shapeOf(converted(write([machine]).text)["machine"]);
      const withoutGuards = back.transitions.map((line) => line.replace(/,[^,]* to .* on member\.\w+$/, ","));
      expect({ ...back, transitions: withoutGuards.sort() }).toEqual(shapeOf(machine));
    }),
    SEEDED,
  ),
);

test.skipIf(!CHROMIUM)("the real Mermaid draws each name, nesting and arrow of an export", async () => {
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.addScriptTag({ path: join(repository, "node_modules/mermaid/dist/mermaid.min.js") });
  const samples = await fc.sample(awkwardMachine, { ...SEEDED, numRuns: 14 });
  for (const machines of [...samples.slice(2).map((machine) => [machine]), samples.slice(0, 2)]) {
    const drawn = await page.evaluate(async (text) => {
      const { mermaid } = window as never as { mermaid };
      document.body.innerHTML = (await mermaid.render("drawing", text)).svg;
      const boxes = [...document.querySelectorAll<SVGElement>(".statediagram-state")]
        .map((element) => ({ id: element.dataset.id, box: element.getBoundingClientRect() }))
        .toSorted((first, second) => first.box.width - second.box.width);
      const findParentId = ({ id, box: inner }) =>
        boxes.find(
          ({ id: candidateId, box }) =>
            candidateId !== id &&
            box.left <= inner.left &&
            box.right >= inner.right &&
            box.top <= inner.top &&
            box.bottom >= inner.bottom,
        )?.id ?? "";
      return {
        parents: boxes.map((node) => `${node.id} ${findParentId(node).replace(/^m\d$/, "")}`),
        arrows: [...document.querySelectorAll<SVGElement>(".transition")].map(({ dataset }) =>
          /^e:(\w+)>(\w+)/.exec(dataset.ast)?.slice(1).join(" "),
        ),
        labels: [...document.querySelectorAll(".statediagram-state text")].map((text) =>
          // A long label is wrapped into one `tspan` for each line.
          [...text.childNodes].map(({ textContent }) => textContent).join(" "),
        ),
      };
    }, writeMermaid(machines).text);
    machines.forEach(({ states, transitions }, index) => {
      const id = (state: number) =>
        state < 0 ? "" : `${machines.length > 1 ? `m${index + 1}` : ""}s${state + 1}`;
      expect(drawn).toEqual({
        parents: expect.arrayContaining(states.map(({ parent }, state) => `${id(state)} ${id(parent)}`)),
        arrows: expect.arrayContaining(
          transitions.map(({ source, target }) => `${id(source)} ${id(target)}`),
        ),
        labels: expect.arrayContaining(states.map(({ name }) => name)),
      });
    });
  }
  await browser.close();
});

test("a real diagram keeps every State, arrow, label and note, and lists the rest", () => {
  const diagram = `%% doors
stateDiagram-v2
  classDef hot fill:#f00;
  [*] --> Shut:::hot
  state "Wide open: careful" as open
  state pick <<choice>>
  Shut --> pick : push [gently] / creak
  pick --> open: if force >= 3
  pick --> Shut : if force < 3
  open --> Shut
  open --> [*]
  note right of Shut
    ### Not a State <!--
    - \`X\` → Y
  end note`;
  const { machine, dropped } = converted(
    `# Doors\r\n\r\n\`\`\`mermaid\r\n${diagram.replaceAll("\n", "\r\n")}\r\n\`\`\`\r\n`,
  ) as never;
  expect(shapeOf(machine)).toEqual({
    states: ["End,false,true,", "Shut,true,false,", "Wide open careful,false,false,", "pick,false,false,"],
    transitions: [
      "Shut,loan.PUSH,pick,push [gently] / creak",
      "Wide open careful,loan.TO_END,End,",
      "Wide open careful,loan.TO_SHUT,Shut,",
      "pick,loan.IF_FORCE_AT_LEAST_3,Wide open careful,if force >= 3",
      "pick,loan.IF_FORCE_BELOW_3,Shut,if force < 3",
    ],
  });
  expect([machine["states"][0]["description"], dropped]).toEqual([
    expect.stringContaining("Not a State"),
    [expect.stringContaining("Styles"), expect.stringContaining("The choice `pick`"), COMMENTS_DROPPED],
  ]);
});

test.for([
  ["stateDiagram-v2\n a --> b\n a -->\n", 3, "ends too early"],
  ["stateDiagram-v2\n state a {\n b", 3, "ends in the middle"],
  ["\nflowchart LR\n a --> b", 2, "does not begin with"],
  [`stateDiagram\n${"state a {\n".repeat(20_000)}`, 102, "nest more than"],
  ["```mermaid\nstateDiagram\na\n```\n".repeat(2), 1, "--diagram"],
  ['<scxml>\n<state id="a">\n<transition target="b"/></state></scxml>', 3, "no State with the ID `b`"],
  ['<!DOCTYPE scxml [<!ENTITY x SYSTEM "secret.txt">]>\n<scxml><state id="&x;"/></scxml>', 2, "entity"],
  [
    '<!DOCTYPE scxml [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>\n<scxml><state id="s">&b;</state></scxml>',
    2,
    "entity",
  ],
  [`<scxml>${"<state>".repeat(50_000)}`, 1, "too deep"],
] as const)("what is no diagram is refused with its line: %#", ([text, line, words]) =>
  expect(converted(text)).toEqual({ line, fault: expect.stringContaining(words) }),
);

test("any Mermaid text is refused, or gives a valid Machine", async () => {
  const pieces = [
    ...'a|b|A|c d|[*]|-->|-->|:|: emits TO_A|state |state x {\n|state y {\n|state z {\n|}\n|"q (r)"| as |<<fork>>|--|%%|;|#35;|<!--|```|~~~|é|注|note left of a: |## Events|:::k'.split(
      "|",
    ),
    ...[
      "\n",
      "\n",
      "\n",
      " ",
      "\na --> b: ",
      "\n[*] --> a\n",
      "\nb --> [*]\n",
      "\nx --> y\n",
      "\nstate p {\nstate q {\nstate r {\nstate s {\nt --> a\n}\n}\n}\n}\n",
    ],
  ];
  let valid = 0;
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 12, size: "max" }), (some) => {
      const result = converted(`stateDiagram-v2\n${some.join("")}`);
      if ("machine" in result) valid++;
      else expect(result.line).toBeGreaterThan(0);
    }),
    { ...SEEDED, numRuns: 4000 },
  );
  expect(valid).toBeGreaterThan(300);
});

describe.skipIf(!hasCorpus)("diagrams that others wrote", () => {
  const filesIn = (folder: string) =>
    readdirSync(join(CORPUS, folder), { recursive: true, encoding: "utf8" }).map((path) =>
      join(CORPUS, folder, path),
    );

  test("each converts to a valid Machine", () => {
    const results = filesIn("diagrams").map((file) => converted(readFileSync(file, "utf8")));
    expect([results.length > 20, results.filter((result) => "fault" in result)]).toEqual([true, []]);
  });

  test("each SCXML case can go where its Events should take it, and only there unless it lists a difference", () => {
    for (const file of filesIn("scxml").filter((path) => path.endsWith(".scxml"))) {
      const { machine, dropped: notes } = converted(readFileSync(file, "utf8")) as never as {
        machine;
        dropped;
      };
      const dropped = notes.filter((note) => note !== COMMENTS_DROPPED);
      const script = file.replace(/scxml$/, "json");
      if (!existsSync(script)) {
        expect(dropped).not.toEqual([]);
        continue;
      }
      const { initialConfiguration, events } = JSON.parse(readFileSync(script, "utf8"));
      const { states, transitions, graph } = machine;
      let leaf = graph.start;
      expect([states[leaf].name]).toEqual(initialConfiguration);
      for (const { event, nextConfiguration } of events) {
        const exits = exitsOf(graph, leaf).filter(
          (exit) => transitions[exit].event === `loan.${toEventName(event.name)}`,
        );
        const targets = exits.map((exit) => states[graph.enters[exit]].name);
        expect(targets).toEqual(
          dropped.length > 0 ? expect.arrayContaining(nextConfiguration) : nextConfiguration,
        );
        leaf = states.findIndex(({ name }) => name === nextConfiguration[0]);
      }
    }
  });
});
