import { useEffect, useRef, useState } from "preact/hooks";
import { Board } from "./board/board.tsx";
import { DiagramTab } from "./diagram/diagram-tab.tsx";
import { History } from "./history.tsx";
import { useQuery } from "./hooks.ts";
import { Conversation } from "./jobs/conversation.tsx";
import { DesignButton } from "./jobs/design-button.tsx";
import { JobStrip } from "./jobs/job-strip.tsx";
import { Missions } from "./missions/missions.tsx";
import { Notice } from "./parts.tsx";
import { Questions } from "./questions.tsx";
import { Requirements } from "./requirements.tsx";
import { RouteContext, type Route } from "./route.ts";
import { onHostEvent } from "./transport.ts";
import { Welcome } from "./welcome.tsx";

const TABS = {
  diagram: "Diagram",
  board: "Board",
  requirements: "Requirements",
  history: "History",
  missions: "Missions",
} as const;

export function App() {
  const [route, setRoute] = useState<Route>({ tab: "diagram" });
  const go = (change: Partial<Route>): void => setRoute((old) => ({ ...old, ...change }));
  const { result: board, error } = useQuery("board", {});
  const proposals = useQuery("proposalList", {}).result?.proposals;
  const round = useQuery("questionList", {}).result?.rounds[0];
  const jobs = useQuery("jobList", {}).result?.jobs ?? [];
  const talkingTo = jobs.find(({ id }) => id === route.job);
  useEffect(() => onHostEvent((event) => event.kind === "go" && go({ tab: "board", job: event.job })), []);
  const isDecided = route.proposal !== undefined && proposals?.every(({ id }) => id !== route.proposal);
  useEffect(() => {
    if (isDecided) go({ proposal: undefined });
  }, [isDecided]);
  const hasShownBoard = useRef(false);
  hasShownBoard.current ||= route.tab === "board";
  if (error?.code === "no-project") return <Welcome />;

  const pending = board?.toDecide.count ?? 0;
  const { tab } = route;
  return (
    <RouteContext.Provider value={[route, go]}>
      <header class="top">
        <nav aria-label="Views">
          {Object.entries(TABS).map(([name, title]) => (
            <button
              key={name}
              aria-current={tab === name && "page"}
              onClick={() => go({ tab: name as Route["tab"], about: undefined, notice: undefined })}
            >
              {title}
              {name === "board" && pending > 0 && (
                <span class="count" title={`${pending} to decide`}>
                  {pending}
                </span>
              )}
            </button>
          ))}
        </nav>
        {(tab === "diagram" || tab === "requirements") && proposals && proposals.length > 0 && (
          <select
            aria-label="Proposal"
            value={route.proposal ?? ""}
            onChange={({ currentTarget }) => go({ proposal: currentTarget.value || undefined })}
          >
            <option value="">The Model as it is</option>
            {proposals.map(({ id, number, title }) => (
              <option key={id} value={id}>{`With ${number ?? id} ${title}`}</option>
            ))}
          </select>
        )}
        <DesignButton />
      </header>
      <JobStrip jobs={jobs} pending={pending} />
      {round && <Questions key={round.id} round={round} />}
      <Notice error={error ?? (route.notice === undefined ? undefined : { message: route.notice })} />
      <div class="body">
        <main>
          <DiagramTab pending={pending} />
          {/* It stays once shown, so that a half-written decision outlives a look at the diagram. */}
          {hasShownBoard.current && board && (
            <div hidden={tab !== "board"}>
              <Board board={board} />
            </div>
          )}
          {tab === "requirements" && <Requirements />}
          {tab === "history" && <History />}
          {tab === "missions" && <Missions />}
        </main>
        {talkingTo && <Conversation key={talkingTo.id} job={talkingTo} />}
      </div>
    </RouteContext.Provider>
  );
}
