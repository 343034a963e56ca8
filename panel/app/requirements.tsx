import { ChangeBadge, ChangeDiff, findChange, type Change } from "./changes.tsx";
import { RefLink } from "./diagram/details.tsx";
import { FileErrors } from "./file-errors.tsx";
import { useQuery } from "./hooks.ts";
import { Badge, Empty, Notice, Paged, Prose } from "./parts.tsx";
import { useRoute } from "./route.ts";

function Section({ ref_, text, change }: { ref_: string; text: string; change: Change | undefined }) {
  const [area, title = ""] = ref_.slice("requirements/".length).split(/#(.*)/);
  return (
    <article class={`card ${change?.change ?? ""}`}>
      <h4>
        <Badge>{area}</Badge> {title === "General" || title === "" ? title : <RefLink to={title} />}{" "}
        <ChangeBadge change={change?.change} />
      </h4>
      <Prose text={text} />
      {change?.change === "changed" && (
        <details class="before">
          <summary>Before</summary>
          <Prose text={change.before ?? ""} />
        </details>
      )}
    </article>
  );
}

/** The sections of an Area, or those that apply to an element. */
function Sections({ about, changes }: { about: string; changes: readonly Change[] }) {
  const [{ proposal }] = useRoute();
  const { result, error } = useQuery("requirements", { ref: about, proposal });
  if (!result) return <Notice error={error} />;
  const [area] = result.areas;
  const removed = changes.filter(({ change, container }) => change === "removed" && container === about);
  const areaChange = area && findChange(changes, area.ref);
  const fragmentChanges = changes.filter(
    ({ kind, container }) => kind === "fragment" && container === area?.ref,
  );
  const sections = [
    ...result.sections,
    ...result.within,
    ...removed.map(({ ref, before }) => ({ ref, text: before ?? "" })),
  ];
  return (
    <section>
      <h2>
        {area?.name ?? <code>{about}</code>} <ChangeBadge change={areaChange?.change} />
      </h2>
      {area && (
        <>
          <p class="hint">{area.description}</p>
          <Prose text={area.introduction} />
          {areaChange?.change === "changed" && <ChangeDiff changes={[areaChange]} />}
          {fragmentChanges.length > 0 && <ChangeDiff changes={fragmentChanges} />}
        </>
      )}
      <Paged items={sections}>
        {({ ref, text }) => <Section key={ref} ref_={ref} text={text} change={findChange(changes, ref)} />}
      </Paged>
      {sections.length === 0 && !area && <Empty>No Requirements.</Empty>}
    </section>
  );
}

export function Requirements() {
  const [{ proposal, about }, go] = useRoute();
  const { result, error } = useQuery("requirements", { proposal });
  const areas = result?.areas;
  const { errors = [], warnings = [] } = useQuery("validate", { proposal }).result ?? {};
  const changes =
    useQuery("proposalShow", proposal === undefined ? null : { id: proposal }).result?.changes.filter(
      ({ file }) => file.startsWith("requirements/"),
    ) ?? [];
  const gone = changes.filter(
    ({ change, ref, container }) =>
      change === "removed" && areas?.every((area) => area.ref !== (container ?? ref)),
  );
  return (
    <div class="page">
      <Notice error={error} />
      <FileErrors errors={[...errors, ...warnings].filter(({ file }) => file.startsWith("requirements/"))} />
      {about && (
        <button class="quiet" onClick={() => go({ about: undefined })}>
          ← All Requirements
        </button>
      )}
      {(about ?? areas?.map(({ ref }) => ref))?.map((ref) => (
        <Sections key={ref} about={ref} changes={changes} />
      ))}
      {!about &&
        gone.map((change) => (
          <Section key={change.ref} ref_={change.ref} text={change.before ?? ""} change={change} />
        ))}
      {areas && (
        <Empty>
          To add a Requirement, choose Design… and say what has to hold, or write it in{" "}
          <code>.trama/requirements/</code>.
        </Empty>
      )}
    </div>
  );
}
