import type { CardKind } from "./card.ts";

interface Place {
  readonly noun: string;
  /** `*` is the folder of any Mission. */
  readonly folder: string;
  /** For a card that is a folder: its own file in it. */
  readonly ownFile?: string;
  /** The command that shows the cards of this kind. */
  readonly list: string;
}

export const MISSIONS = ".trama/missions";

const inMission = (noun: string, folder: string): Place => ({
  noun,
  folder: `${MISSIONS}/*/${folder}`,
  list: "resume",
});

export const CARD_KINDS: Readonly<Record<CardKind, Place>> = {
  proposal: { noun: "Proposal", folder: ".trama/proposals", ownFile: "proposal.md", list: "proposal list" },
  task: { noun: "Task", folder: ".trama/tasks", list: "task list" },
  drift: { noun: "Drift", folder: ".trama/drifts", list: "drift list" },
  history: { noun: "History entry", folder: ".trama/history", list: "history list" },
  mission: { noun: "Mission", folder: MISSIONS, ownFile: "mission.md", list: "mission list" },
  criterion: inMission("criterion", "contract"),
  execution: inMission("Execution", "executions"),
  evidence: inMission("Evidence", "evidence"),
  assessment: inMission("assessment", "assessments"),
  readiness: inMission("readiness record", "readiness"),
  link: inMission("link", "links"),
  step: inMission("DEFINE step", "define"),
  question: inMission("question", "questions"),
  knowledge: { noun: "Knowledge", folder: ".trama/knowledge", list: "knowledge list" },
};

const patterns = new Map<CardKind, RegExp>();

export function isCardPath(kind: CardKind, path: string): boolean {
  if (!patterns.has(kind)) {
    const { folder, ownFile } = CARD_KINDS[kind];
    const glob = `${folder}/*${ownFile ? `/${ownFile}` : ""}`;
    patterns.set(kind, new RegExp(`^${glob.replaceAll(".", "\\.").replaceAll("*", "[^/]+")}$`));
  }
  return patterns.get(kind)!.test(path);
}

/** A card that is a folder is named by that. */
export const nameOf = (kind: CardKind, path: string): string =>
  path.split("/").at(CARD_KINDS[kind].ownFile ? -2 : -1)!;

/** Where to look for a kind. All that belongs to Missions shares one listing. */
export function listingOf(kind: CardKind): [folder: string, depth: number] {
  const { folder, ownFile } = CARD_KINDS[kind];
  return folder.startsWith(MISSIONS) ? [MISSIONS, 3] : [folder, ownFile ? 2 : 1];
}
