import { useEffect } from "preact/hooks";
import { nodesById, visiting, type Diagram } from "../../../diagram-sprotty/diagram.ts";
import type { Highlight } from "../../../diagram-sprotty/sprotty-graph.ts";
import { Paged } from "../parts.tsx";
import { edgesTaking } from "./edges-taking.ts";

/** Lights the Transitions that the last log took, and lists the others. */
export function Coverage({
  diagram,
  covered,
  onChange,
}: {
  diagram: Diagram;
  covered: readonly (readonly [string, string])[];
  onChange: (highlight: Highlight) => void;
}) {
  const nodes = nodesById(diagram);
  const seen = new Set(edgesTaking(diagram, covered));
  const arrows = diagram.edges.filter(({ events, change }) => events.length > 0 && change !== "removed");
  const unseen = arrows.filter(({ id }) => !seen.has(id));
  useEffect(() => {
    const ends = arrows.filter(({ id }) => seen.has(id)).flatMap(({ source, target }) => [source, target]);
    const visited = visiting(nodes, ends);
    onChange({ lit: new Set([...seen, ...visited]) });
  }, [diagram, covered]);
  return (
    <>
      <p class="kind">In the last log that was traced</p>
      <h2>
        {seen.size} of {arrows.length} arrows taken
      </h2>
      {unseen.length > 0 && <h3>Not seen</h3>}
      <div class="rows">
        <Paged items={unseen}>
          {({ id, source, target, events }) => (
            <div key={id}>
              {nodes.get(source)!.label}: <code>{events[0]}</code> → {nodes.get(target)!.label}
            </div>
          )}
        </Paged>
      </div>
    </>
  );
}
