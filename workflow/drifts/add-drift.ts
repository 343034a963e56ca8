import type { Changes, NewCard } from "../changes.ts";
import { writeDriftBody, type DriftBody } from "./drift-body.ts";

export interface DriftDraft extends DriftBody {
  readonly title: string;
  readonly refs: readonly string[];
  readonly critical?: boolean;
  readonly proposal?: string | undefined;
  readonly origin?: string | undefined;
  readonly previous?: string | undefined;
  /** From `trace`: the State, the Event, and the State that the log then gave. */
  readonly divergence?: readonly string[];
}

export function addDrift(changes: Changes, draft: DriftDraft): NewCard {
  const { title, refs, critical = false, proposal = null, origin = null, previous, divergence } = draft;
  const created = changes.createdAfter(changes.context.project.deck("drift").cards);
  const fields = {
    status: "open",
    resolution: null,
    refs,
    critical,
    proposal,
    task: null,
    origin,
    previous,
    divergence,
    created,
  };
  return changes.create("drift", title, fields, writeDriftBody(draft));
}
