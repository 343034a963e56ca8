import { useEffect, useState } from "preact/hooks";
import { ancestry, nodesById, partsOf, SIMPLIFIED_NOTICE } from "../../../diagram-sprotty/diagram.ts";
import type { Highlight } from "../../../diagram-sprotty/sprotty-graph.ts";
import { ProposalDetails } from "../board/proposal-card.tsx";
import { isGone, useQuery } from "../hooks.ts";
import { LaunchButton } from "../jobs/launch-button.tsx";
import { Empty, Notice } from "../parts.tsx";
import { useRoute } from "../route.ts";
import { tellEditor } from "../transport.ts";
import { Canvas } from "./canvas.tsx";
import { Coverage } from "./coverage.tsx";
import { Details } from "./details.tsx";
import { Findings } from "./findings.tsx";
import { Legend } from "./legend.tsx";
import { Search } from "./search.tsx";
import { useCursor } from "./use-cursor.ts";
import { useDrawing } from "./use-drawing.ts";
import { Walk } from "./walk.tsx";

export function DiagramTab({ pending }: { pending: number }) {
  const [{ tab, level, selected, proposal }, go] = useRoute();
  const isShown = tab === "diagram";
  const { result, error } = useQuery("diagram", isShown ? { ref: level, proposal } : null);
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const [clicked, setClicked] = useState<string>();
  /** What the side shows in place of the selection. It then also decides what is lit. */
  const [tool, setTool] = useState<"walk" | "verify" | "coverage">();
  const [lit, setLit] = useState<Highlight>({});
  const { drawing, isOutdated, isWaiting } = useDrawing(result, proposal, folded);
  const source = drawing?.source;
  useCursor(result, setClicked);
  useEffect(() => setTool((old) => (old === "walk" ? undefined : old)), [drawing?.view]);
  const covered = result?.covered;
  const active = tool === "coverage" && !covered ? undefined : tool;
  const toolButton = (name: typeof tool, title: string) => (
    <button aria-pressed={active === name} onClick={() => setTool(active === name ? undefined : name)}>
      {title}
    </button>
  );

  useEffect(() => {
    const above = source?.ref === level ? source?.trail.at(-2)?.ref : undefined;
    if (isGone(error) && level !== undefined) go({ level: above ?? undefined, selected: undefined });
  }, [error]);
  useEffect(() => {
    const node = source?.nodes.find(({ ref }) => ref === selected);
    const parents = source && node ? ancestry(nodesById(source), node.id).slice(1) : [];
    if (parents.some((id) => folded.has(id)))
      setFolded(new Set([...folded].filter((id) => !parents.includes(id))));
  }, [selected, source]);

  // Several arrows may share a reference; the one that was clicked is the one to mark.
  const matching = partsOf(drawing?.diagram).filter(({ ref }) => ref === selected);
  const part = matching.find(({ id }) => id === clicked) ?? matching[0];
  // Folding redirects an arrow to the parent, so its target is read from the unfolded diagram.
  const edge = source?.edges.find(({ id }) => id === part?.id);
  const isTransitionClicked = source?.level === "machine" && edge !== undefined && edge.id === clicked;
  const target = isTransitionClicked ? nodesById(source).get(edge.target)?.label : undefined;
  const hasChildren = (id: string | undefined): boolean =>
    source?.nodes.some(({ parent }) => parent === id) ?? false;
  const toggle = (id: string): void =>
    setFolded(new Set(folded.has(id) ? [...folded].filter((other) => other !== id) : [...folded, id]));

  const select = (key: string | undefined): void => {
    const chosen = partsOf(drawing?.diagram).find(({ id }) => id === key);
    setClicked(key);
    if (chosen && tool === "verify") setTool(undefined);
    go({ selected: chosen?.ref ?? undefined });
    if (chosen?.line && source?.path) tellEditor?.({ kind: "open", path: source.path, line: chosen.line });
  };
  const activate = (key: string): void => {
    const node = source?.nodes.find(({ id }) => id === key);
    if (node?.kind === "feature" || node?.kind === "machine") go({ level: node.ref!, selected: undefined });
    else if (hasChildren(key)) toggle(key);
  };

  const [problem] = result?.errors ?? [];
  const described = selected ?? source?.ref ?? undefined;
  return (
    <section class="diagram-tab" hidden={!isShown}>
      <div class="toolbar">
        <nav class="trail" aria-label="Level">
          {(source?.trail ?? [{ ref: null, title: "System" }]).map(({ ref, title }) => (
            <button
              key={ref}
              aria-current={ref === source?.ref && "location"}
              onClick={() => go({ level: ref ?? undefined, selected: undefined })}
            >
              {title}
            </button>
          ))}
        </nav>
        {source?.nodes.some(({ isInitial }) => isInitial) && toolButton("walk", "Step through")}
        {covered && toolButton("coverage", "Coverage")}
        {!!source?.nodes.length && toolButton("verify", "Verify")}
        <Search />
      </div>
      <div class="stage" aria-busy={isWaiting}>
        {/* Sprotty starts before the first drawing is ready: in one turn the two would block the page. */}
        {(drawing ?? isWaiting) && (
          <Canvas
            drawing={drawing}
            highlight={active ? lit : { selected: part?.id }}
            onSelect={select}
            onActivate={activate}
          />
        )}
        <div class="messages">
          <Notice error={isGone(error) ? undefined : error} />
          {problem && (
            <Notice
              error={{
                message: `${isOutdated ? "Showing the last good drawing. " : ""}\`${problem.file}:${problem.line}\` ${problem.message}`,
                hint: problem.hint,
              }}
            />
          )}
          {drawing?.isFinal && drawing.layout.isSimplified && <p class="notice plain">{SIMPLIFIED_NOTICE}</p>}
          {(isWaiting || (!source && !error)) && <p class="notice plain waiting">Laying out…</p>}
        </div>
        {source?.nodes.length === 0 && pending > 0 && (
          <Empty>
            Nothing is mapped here until you approve it.{" "}
            <button onClick={() => go({ tab: "board" })}>Review</button>
          </Empty>
        )}
        {source?.nodes.length === 0 && pending === 0 && (
          <Empty>
            Nothing is mapped here yet. Design a feature, or describe the code that you have:{" "}
            <LaunchButton job={{ kind: "import" }} kind="">
              Import from Code
            </LaunchButton>
          </Empty>
        )}
        {source && source.nodes.length > 0 && <Legend diagram={source} />}
      </div>
      {isShown && (
        <aside class="side">
          {active === "verify" ? (
            <Findings diagram={source} proposal={proposal} onChange={setLit} />
          ) : active === "coverage" && source && covered ? (
            <Coverage diagram={source} covered={covered} onChange={setLit} />
          ) : active === "walk" && source ? (
            <Walk key={drawing.view} diagram={source} proposal={proposal} onChange={setLit} />
          ) : proposal !== undefined && selected === undefined ? (
            <ProposalDetails id={proposal} withHead />
          ) : (
            <Details ref_={described} target={target} flow={source?.level === "machine" ? undefined : edge}>
              {part && hasChildren(part.id) && (
                <button onClick={() => toggle(part.id)}>{folded.has(part.id) ? "Unfold" : "Fold"}</button>
              )}
              {part && "kind" in part && (part.kind === "feature" || part.kind === "machine") && (
                <button onClick={() => activate(part.id)}>Open</button>
              )}
            </Details>
          )}
        </aside>
      )}
    </section>
  );
}
