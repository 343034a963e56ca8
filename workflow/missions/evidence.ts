import type { Card } from "../cards/card.ts";
import type { Project } from "../project.ts";
import { recordsOf, type Mission } from "./records.ts";

/** An address or an attestation is only `recorded`: there is nothing to look at again. */
export type EvidenceState = "observed" | "changed" | "missing" | "recorded";

function stateOf({ observer }: Project, { fields: { file, hash, model } }: Card<"evidence">): EvidenceState {
  const now = file === null ? undefined : observer.file(file);
  if (now && "fault" in now) return "missing";
  if ((now && now.hash !== hash) || (model !== null && model !== observer.model())) return "changed";
  return now || model !== null ? "observed" : "recorded";
}

export const evidenceViews = (project: Project, mission: Mission) =>
  recordsOf(project, mission, "evidence").map((card) => {
    const { execution, file, hash, url, attestation, by, created } = card.fields;
    const state = stateOf(project, card);
    return {
      id: card.id,
      title: card.title,
      execution,
      file,
      hash,
      url,
      attestation,
      by,
      state,
      holds: state !== "changed" && state !== "missing",
      created,
    };
  });
