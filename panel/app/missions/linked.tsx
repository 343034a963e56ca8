import { useQuery } from "../hooks.ts";
import { Paged } from "../parts.tsx";
import type { Mission } from "./criteria.tsx";
import { Choices, Form, textOf } from "./form.tsx";
import { StateBadge } from "./state-badge.tsx";

/** A Proposal's Tasks become Executions, those that are finished too. */
function LinkProposal({ mission }: { mission: Mission }) {
  const proposals = useQuery("proposalList", { all: true }).result?.proposals ?? [];
  const options = proposals
    .filter(({ id, status }) => status !== "rejected" && mission.proposals.every((own) => own.id !== id))
    .map(({ id, number, title }) => [id, `${number ?? id} ${title}`] as const)
    .reverse();
  return options.length === 0 ? null : (
    <Form
      label="Link a Proposal…"
      submit="Link"
      operation="missionLinkProposal"
      input={(data) => ({ mission: mission.id, id: textOf(data, "id")! })}
    >
      <Choices name="id" label="The Proposal to link" options={options} />
    </Form>
  );
}

export function Linked({ mission }: { mission: Mission }) {
  const linked = [
    ...mission.proposals.map(({ title, status: state }) => ({ text: title, state })),
    ...mission.capabilities.map(({ id: text, state }) => ({ text, state })),
    ...mission.knowledge.map(({ statement, sources, forked }) => ({
      text: `${statement} (${sources.join("; ")})`,
      state: forked ? ("forked" as const) : ("knowledge" as const),
    })),
  ];
  return (
    <section aria-label="Linked">
      {linked.length > 0 && <h3>Linked</h3>}
      <div class="rows">
        <Paged items={linked}>
          {({ text, state }) => (
            <div>
              {text} <StateBadge state={state} />
            </div>
          )}
        </Paged>
      </div>
      <div class="actions">{mission.status === "open" && <LinkProposal mission={mission} />}</div>
    </section>
  );
}
