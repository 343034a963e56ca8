import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { DiagramEdge } from "../../../diagram-sprotty/diagram.ts";
import type { Result } from "../../protocol.ts";
import { ChangeBadge, ChangeDiff, findChange, type Change } from "../changes.tsx";
import { isGone, useQuery } from "../hooks.ts";
import { Badge, Notice, Paged, Prose } from "../parts.tsx";
import { routeTo, useRoute } from "../route.ts";
import { tellEditor } from "../transport.ts";

export function RefLink({ to, children }: { to: string; children?: ComponentChildren }) {
  const [, go] = useRoute();
  return (
    <button
      class="link"
      onClick={() =>
        go(to.includes(".") && !to.includes("/") ? { tab: "diagram", selected: to } : routeTo(to))
      }
    >
      {children ?? <code>{to}</code>}
    </button>
  );
}

function Part<Item>({
  title,
  items,
  children,
}: {
  title: string;
  items: readonly Item[];
  children: (item: Item) => ComponentChildren;
}) {
  if (items.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <div class="rows">
        <Paged items={items} page={12}>
          {(item) => <div>{children(item)}</div>}
        </Paged>
      </div>
    </>
  );
}

/** Returns the change to the Transitions of `ref` that lead to `target`. */
const findTargetChange = (changes: readonly Change[], ref: string, target: string) =>
  findChange(changes, ref)?.targets?.find((entry) => entry.target === target)?.change;

const Exit = ({
  event,
  target,
  prose,
  change,
}: {
  event: string;
  target: string;
  prose: string;
  change: Change["change"] | undefined;
}) => (
  <>
    <RefLink to={event} /> → <b>{target}</b> <ChangeBadge change={change} />
    <Prose text={prose} />
  </>
);

function About({ about, changes }: Pick<Result<"element">, "about" | "changes">) {
  return (
    <>
      {"description" in about && <Prose text={about.description ?? ""} />}
      {about.kind === "state" && (
        <Part title="Exits" items={about.outgoing}>
          {(exit) => (
            <>
              {exit.from !== about.name && <Badge>from {exit.from}</Badge>}{" "}
              <Exit
                {...exit}
                change={
                  findTargetChange(changes, `${about.machine}/${exit.from}/${exit.event}`, exit.target) ??
                  findChange(changes, exit.event)?.change
                }
              />
            </>
          )}
        </Part>
      )}
      {about.kind === "transition" && (
        <Part title="Transitions" items={about.transitions}>
          {(exit) => <Exit {...exit} change={findTargetChange(changes, about.ref, exit.target)} />}
        </Part>
      )}
      {about.kind === "event" && (
        <p class="hint">
          <Prose inline text={`${about.bound ? "Bound" : "Free"}: ${about.reason}.`} />
        </p>
      )}
      {about.kind === "event" && (
        <Part title="Received by" items={about.receivers}>
          {({ machine, state, target }) => (
            <>
              <RefLink to={`${machine}/${state}`} /> → <b>{target}</b>{" "}
              <ChangeBadge change={findTargetChange(changes, `${machine}/${state}/${about.ref}`, target)} />
            </>
          )}
        </Part>
      )}
      {(about.kind === "machine" || about.kind === "actor") && (
        <Part title="Events" items={about.events}>
          {({ ref, description }) => (
            <>
              <RefLink to={ref} /> <ChangeBadge change={findChange(changes, ref)?.change} />
              <Prose text={description} />
            </>
          )}
        </Part>
      )}
    </>
  );
}

function SystemDetails() {
  const system = useQuery("system", {}).result;
  return system ? (
    <>
      <p class="kind">System</p>
      <h2>{system.name}</h2>
      <Prose text={system.description} />
      <Part title="Features" items={system.features}>
        {({ id, name, description }) => (
          <>
            <RefLink to={id}>
              <b>{name}</b>
            </RefLink>
            <Prose text={description.split("\n\n")[0]!} />
          </>
        )}
      </Part>
      <p class="hint">Click anything to read about it. Double-click a Feature or a Machine to open it.</p>
    </>
  ) : null;
}

/** `target` is that of the selected Transition; `flow` is the selected arrow of a System or a Feature. */
export function Details({
  ref_,
  target,
  flow,
  children,
}: {
  ref_: string | undefined;
  target: string | undefined;
  flow: DiagramEdge | undefined;
  children: ComponentChildren;
}) {
  const [{ proposal }, go] = useRoute();
  const { result, error } = useQuery("element", ref_ === undefined ? null : { ref: ref_, target, proposal });
  useEffect(() => {
    if (isGone(error)) go({ selected: undefined });
  }, [error]);
  if (ref_ === undefined) return <SystemDetails />;
  if (isGone(error)) return null;
  if (!result) return <Notice error={error} />;
  const { about, place, warnings, cards, requirements, changes } = result;
  const renderFlowBadge = (event: string) => (
    <ChangeBadge change={flow?.eventChanges.find((entry) => entry.event === event)?.change} />
  );
  return (
    <>
      <p class="kind">
        {about.kind}
        {!place && ", removed"}
      </p>
      <h2>
        {"name" in about && about.kind !== "event" ? about.name : about.ref}{" "}
        <ChangeBadge change={place ? findChange(changes, about.ref)?.change : undefined} />
      </h2>
      <div class="actions">
        {children}
        {place &&
          (tellEditor ? (
            <button onClick={() => tellEditor?.({ kind: "open", ...place })}>Open source</button>
          ) : (
            <small class="path">
              {place.path.replace(".trama/", "")}:{place.line}
            </small>
          ))}
      </div>
      <About about={about} changes={changes} />
      {changes.length > 0 && (
        <>
          <h3>Changes</h3>
          <ChangeDiff changes={changes} />
        </>
      )}
      <Part title="On this arrow" items={flow && flow.events.length > 1 ? flow.events : []}>
        {(event) => (
          <>
            <RefLink to={event} /> {renderFlowBadge(event)}
          </>
        )}
      </Part>
      <Part title="Warnings" items={warnings}>
        {({ kind, message, hint }) => (
          <>
            <Badge tone="warning">▲ {kind}</Badge>
            <Prose text={`${message} ${hint}`} />
          </>
        )}
      </Part>
      <Part title="Tasks and Drifts" items={cards}>
        {({ id, number, kind, title }) => (
          <button class="link" onClick={() => go({ tab: "board" })}>
            <Badge tone={kind === "drift" ? "removed" : "plain"}>{number ?? id}</Badge> {title}
          </button>
        )}
      </Part>
      <Part title="Requirements" items={requirements}>
        {({ ref, area, title, text }) => (
          <>
            <Badge>{area}</Badge> <small>{title}</small>{" "}
            <ChangeBadge change={findChange(changes, ref)?.change} />
            <Prose text={text} />
          </>
        )}
      </Part>
    </>
  );
}
