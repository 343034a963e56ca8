import { useState } from "preact/hooks";
import type { Result } from "../protocol.ts";
import { InvalidCards } from "./file-errors.tsx";
import { useQuery } from "./hooks.ts";
import { Empty, Notice, Paged, Prose, Refs } from "./parts.tsx";

function Entry({
  entry: { id, title, summary, updated, created },
}: {
  entry: Result<"historyList">["entries"][number];
}) {
  const [isShown, setShown] = useState(false);
  const details = useQuery("historyShow", isShown ? { id } : null).result;
  return (
    <details class="card" onToggle={({ currentTarget }) => setShown(currentTarget.open)}>
      <summary>
        <h4>
          <span class="number">{(updated ?? created)?.slice(0, 10)}</span> {title}
        </h4>
        <Prose inline text={summary ?? ""} />
      </summary>
      {details && (
        <>
          <Prose text={details.body} />
          <h3>Tasks</h3>
          <ul class="steps">
            {details.work.map((task) => (
              <li key={task.id}>
                {task.title ?? task.id}{" "}
                <span class="refs">
                  <Refs refs={task.refs} />
                </span>
              </li>
            ))}
          </ul>
        </>
      )}
    </details>
  );
}

export function History() {
  const { result, error } = useQuery("historyList", {});
  const { entries, broken = [] } = result ?? {};
  return (
    <div class="page">
      <Notice error={error} />
      <InvalidCards cards={broken} />
      <Paged items={entries ?? []}>{(entry) => <Entry key={entry.id} entry={entry} />}</Paged>
      {entries?.length === 0 && broken.length === 0 && (
        <Empty>An agent writes an entry here when it has finished some work.</Empty>
      )}
    </div>
  );
}
