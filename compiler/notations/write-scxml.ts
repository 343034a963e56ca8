import XmlBuilder from "fast-xml-builder";
import { NONE, topStates } from "../analysis/graph.ts";
import type { Machine } from "../document.ts";
import { findGuardedExits, getOrderedExits, guardNote, guardOf } from "./rivals.ts";
import { uniqueNames } from "./unique-names.ts";

/** In the builder's form that keeps the order. XML cannot hold control characters. */
const element = (
  tag: string,
  attributes: Record<string, string | false | undefined>,
  children: object[] = [],
): object => ({
  [tag]: children,
  ":@": Object.fromEntries(
    Object.entries(attributes).flatMap(([name, value]) =>
      value ? [[name, value.replace(/[\p{Cc}\ufffe\uffff]/gu, " ")]] : [],
    ),
  ),
});

const xmlId = (name: string): string =>
  name
    .replace(
      /[^A-Za-z0-9_\-\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02ff\u0370-\u037d\u037f-\u1fff\u3001-\ud7ff]+/g,
      "_",
    )
    .replace(/^[\d-]/, "_$&");

function regionOf(machine: Machine, idOf: (name: string) => string): { initial: string; children: object[] } {
  const { states, transitions, events, graph } = machine;
  const ids = states.map(({ name }) => idOf(name));
  const guardedExits = findGuardedExits(machine);
  const transitionOf = (exit: number): object => {
    const { event, target, prose, clauses } = transitions[exit]!;
    const raised = clauses.flatMap(({ oneOf, emissions }) =>
      emissions.flatMap((emission) => events[emission.event] ?? []).slice(0, oneOf ? 1 : undefined),
    );
    const attributes = {
      event,
      cond: guardedExits.has(exit) && guardOf(machine, exit),
      target: ids[target],
      "trama:prose": prose,
    };
    return element(
      "transition",
      attributes,
      raised.map(({ ref }) => element("raise", { event: ref })),
    );
  };
  const inside = (siblings: readonly number[]) => ({
    initial: ids[siblings.find((state) => states[state]!.initial) ?? NONE]!,
    children: siblings.map((state): object => {
      const { name, final, children } = states[state]!;
      const inner = inside(children);
      const attributes = {
        id: ids[state],
        initial: inner.initial,
        "trama:name": ids[state] !== name && name,
      };
      return element(final ? "final" : "state", attributes, [
        ...getOrderedExits(graph, state).map(transitionOf),
        ...inner.children,
      ]);
    }),
  });
  return inside(topStates(graph));
}

/** Several Machines are parallel regions, and their clauses reach each other. */
export function writeScxml(machines: readonly Machine[]): { text: string; notes: string[] } {
  const unique = uniqueNames("_");
  const [first] = machines;
  const regions = (): object[] =>
    machines.map((machine) => {
      const { initial, children } = regionOf(machine, (name) => unique(`${machine.id}.${xmlId(name)}`));
      return element("state", { id: unique(machine.id), initial }, children);
    });
  const { initial, children } =
    machines.length === 1
      ? regionOf(first!, (name) => unique(xmlId(name)))
      : { initial: "system", children: [element("parallel", { id: unique("system") }, regions())] };
  const root = element(
    "scxml",
    {
      xmlns: "http://www.w3.org/2005/07/scxml",
      "xmlns:trama": "urn:trama",
      version: "1.0",
      name: machines.length === 1 && first!.id,
      initial,
    },
    children,
  );
  const builder = new XmlBuilder({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: "",
    format: true,
    suppressEmptyNode: true,
    suppressBooleanAttributes: false,
  });
  const hasChoice = machines.some(({ transitions }) =>
    transitions.some(({ clauses }) => clauses.some(({ oneOf }) => oneOf)),
  );
  return {
    text: `<?xml version="1.0" encoding="UTF-8"?>\n${builder.build([root]).trim()}\n`,
    notes: [
      ...guardNote("SCXML", machines, "cond"),
      ...(hasChoice ? ["A clause with `or` raises only its first Event."] : []),
    ],
  };
}
