import { expect, test } from "vitest";
import { convertDiagram } from "../../compiler/notations/notations.ts";
import { compileFiles, LOAN } from "../support/compile-files.ts";

const runConversion = (text: string) =>
  convertDiagram(text, { id: "loan", diagram: undefined, isKnownEvent: () => false });

function convertToMachine(diagram: string) {
  const result = runConversion(diagram);
  if ("fault" in result) throw new Error(result.fault);
  const { model, errors } = compileFiles({ [LOAN]: result.text });
  expect(errors).toEqual([]);
  const { states, transitions, graph } = model.machines.get("loan").document();
  return {
    text: result.text,
    dropped: result.dropped.join("\n"),
    initialLeaf: states[graph.start].name,
    transitions: transitions.map(
      ({ source, event, target, prose }) =>
        `${states[source].name} ${event.slice("loan.".length)} ${states[target].name}${prose && `: ${prose}`}`,
    ),
  };
}

const convertMermaid = (...lines: string[]) => convertToMachine(["stateDiagram-v2", ...lines].join("\n"));
const convertScxml = (body: string) => convertToMachine(`<scxml>${body}</scxml>`);

const PREP = ["[*] --> Prep", "state Prep {", "[*] --> Wash", "Wash --> Cut: washed", "Cut --> [*]", "}"];

test.for([
  ["Prep --> Cook", "Cut TO_COOK Cook"],
  ["Prep --> Cook: [hungry]", "Cut HUNGRY Cook: [hungry]"],
  ["Prep --> [*]", "Cut TO_END End"],
])("starts the completion arrow `%s` from the final sub-State", ([arrow, expected]) => {
  const { transitions, dropped } = convertMermaid(...PREP, arrow, "Prep --> Bin: abort");
  expect(transitions).toEqual(["Prep ABORT Bin", "Wash WASHED Cut", expected]);
  expect(dropped).toMatch(/^The arrow from `Prep` .* starts from `Cut`, and waits for an Event\.$/);
});

test("lists a completion arrow whose source has no final sub-State", () => {
  expect(convertMermaid("[*] --> A", "state A {", "[*] --> B", "}", "A --> C").dropped).toContain(
    "from any sub-State",
  );
});

test("starts a Transition on `done.state.x` from the final sub-States of x", () => {
  const { transitions } = convertScxml(`
    <state id="outer">
      <transition event="done.state.x" target="next"/>
      <state id="x">
        <state id="a"><transition event="pass" target="ok"/><transition event="fail" target="bad"/></state>
        <final id="ok"/><final id="bad"/>
      </state>
    </state>
    <state id="next"/>`);
  expect(transitions).toEqual(["a PASS ok", "a FAIL bad", "ok DONE_STATE_X next", "bad DONE_STATE_X next"]);
});

test("keeps the text in an SCXML Transition, and marks unguarded and else branches", () => {
  const { transitions } = convertScxml(`
    <state id="shut">
      <transition event="knock" target="open">ring the bell</transition>
      <transition event="push" cond="unlocked" target="open">creak</transition>
      <transition event="push" target="shut">rattle</transition>
    </state>
    <final id="open"/>`);
  expect(transitions).toEqual([
    "shut KNOCK open: always; ring the bell",
    "shut PUSH open: unlocked; creak",
    "shut PUSH shut: otherwise; rattle",
  ]);
});

test("omits `otherwise` where an ancestor's unguarded Transition would always win over it", () => {
  const { transitions, dropped } = convertScxml(`
    <state id="outer">
      <transition event="go" target="b"/>
      <state id="a"><transition event="go" cond="ready" target="b"/><transition event="go" target="a"/></state>
    </state>
    <state id="b"/>`);
  expect(transitions).toEqual(["outer GO b", "a GO b: ready", "a GO a"]);
  expect(dropped).toContain("hides that of `outer`");
});

test.for([
  ["push", "A PUSH B"],
  ["push / creak", "A PUSH B: always; push / creak"],
  ["push [unlocked] / creak", "A PUSH B: push [unlocked] / creak"],
  ["push [else]", "A PUSH B: otherwise"],
  ["PUSH [else]", "A PUSH B: otherwise"],
  ["push [else] / rattle", "A PUSH B: otherwise; push / rattle"],
  ["[else]", "A ELSE B: otherwise"],
  ["if load &gt; 3", "A IF_LOAD_ABOVE_3 B: if load > 3"],
  ["if load #ge; max &amp;amp; #x; #35;1", "A IF_LOAD_MAX_AMP_X_1 B: if load ≥ max &amp; #x; #1"],
  ["#ast;", "A TO_B B"],
  ["<b>push</b>", "A PUSH B"],
])("converts the Mermaid label `%s`", ([label, expected]) => {
  expect(convertMermaid("[*] --> A", `A --> B: ${label}`).transitions).toEqual([expected]);
});

test.for([
  [["state check <<choice>>", "Arrived --> check", "check --> Kept: whole"], "Arrived"],
  [["B --> C", "A --> B", "A --> A"], "A"],
  [["Legend", "state Busy {", "Y --> Z", "X --> Y", "}", "Busy --> Done"], "X"],
  [["state Busy {", "X --> Y", "}", "Idle --> Y"], "Idle"],
] as const)("infers the initial State of %j", ([lines, expected]) => {
  const { initialLeaf, dropped } = convertMermaid(...lines);
  expect(initialLeaf).toBe(expected);
  expect(dropped).toContain(`\`${expected}\` is assumed to be initial`);
});

test.for([
  ['<scxml><state id="a"><transition event="go" taget="a"/></state></scxml>', "attribute `taget`"],
  ['<scxml><state id="a" src="more.scxml"/></scxml>', "attribute `src`"],
  ['<scxml><!-- note --><state id="a"/></scxml>', "Comments"],
  [
    '<scxml><state id="a"><transition event="done.invoke.job" target="a"/></state></scxml>',
    "`done.invoke.job`",
  ],
  [
    '<scxml><state id="a"><initial><transition target="b"><log/></transition></initial><state id="b"/></state></scxml>',
    "actions in `<initial>`",
  ],
  ["stateDiagram\n[*] --> A:::hot", "Styles"],
  ["stateDiagram\n[*] --> A\n[*] --> B", "`Start`"],
  ["stateDiagram\n[*] --> A\n[*] : boot", "description of `[*]`"],
  ["stateDiagram\n[*] --> A\nA --> B: go; B --> A: back", "one label"],
])("lists what is not kept of %j", ([diagram, expected]) => {
  expect(convertToMachine(diagram).dropped).toContain(expected);
});

test("keeps the text inside an SCXML State as prose", () => {
  expect(convertScxml('<state id="a">Waits for input.</state>').text).toContain("\nWaits for input.\n");
});

test.for([
  ["PlantUML", "\n@startuml\n[*] --> Cold\n@enduml\n"],
  ["XState", 'const id = "kettle";\nexport default createMachine({ id });'],
  ["XState", '{"initial": "cold",\n"states": {"cold": {}}}'],
])("refuses %s by name", ([notation, text]) => {
  expect(runConversion(text)).toEqual({
    fault: expect.stringContaining(notation),
    line: 2,
    hint: expect.stringContaining("Mermaid"),
  });
});
