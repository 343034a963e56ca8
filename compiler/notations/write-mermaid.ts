import { topStates } from "../analysis/graph.ts";
import type { Machine } from "../document.ts";

/** Mermaid silently misreads each of these in a label, or takes it for Markdown. */
const escaped = (text: string): string =>
  text
    .replace(/\s+/g, " ")
    .replace(/[#;:"<>%&{}\\*`~$]|(?<![a-z\d])_|_(?![a-z\d])|\[\[|(?<=direction) |\p{Cc}/giu, (signs) =>
      signs.replace(/[^]/g, (sign) => `#${sign.charCodeAt(0)};`),
    );

function linesOf({ states, transitions, graph }: Machine, prefix: string): string[] {
  const idOf = (state: number): string => `${prefix}s${state + 1}`;
  const block = (siblings: readonly number[]): string[] =>
    siblings.flatMap((state) => {
      const { name, initial, final, children } = states[state]!;
      const head = `state "${escaped(name)}" as ${idOf(state)}`;
      return [
        ...(children.length === 0
          ? [head]
          : [`${head} {`, ...block(children).map((line) => `  ${line}`), "}"]),
        ...(initial ? [`[*] --> ${idOf(state)}`] : final ? [`${idOf(state)} --> [*]`] : []),
      ];
    });
  return [
    ...block(topStates(graph)),
    ...transitions.map(
      ({ source, target, event, prose }) =>
        `${idOf(source)} --> ${idOf(target)}: ${event}${prose && ` [${escaped(prose)}]`}`,
    ),
  ];
}

/** Several Machines are each a box of their own. */
export function writeMermaid(machines: readonly Machine[]): { text: string; notes: string[] } {
  const boxed = (machine: Machine, index: number): string[] => {
    const lines = linesOf(machine, `m${index + 1}`);
    const arrows = lines.splice(lines.length - machine.transitions.length);
    // An arrow inside a box would move its ends into that box.
    return [
      `state "${escaped(machine.title?.text ?? machine.id)}" as m${index + 1} {`,
      ...lines.map((line) => `  ${line}`),
      "}",
      ...arrows,
    ];
  };
  const lines = machines.length === 1 ? linesOf(machines[0]!, "") : machines.flatMap(boxed);
  return { text: `stateDiagram-v2\n${lines.map((line) => `  ${line}\n`).join("")}`, notes: [] };
}
