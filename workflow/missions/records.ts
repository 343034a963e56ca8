import { code, codeList } from "../../compiler/wording.ts";
import { idInName, idKey, isSameId, type BrokenCard, type Card } from "../cards/card.ts";
import type { FieldEdits } from "../cards/card-format.ts";
import { CARD_KINDS } from "../cards/card-kinds.ts";
import { findCard } from "../cards/find-card.ts";
import type { Changes, NewCard } from "../changes.ts";
import type { Project } from "../project.ts";
import { refuse } from "../refusal.ts";

export type Mission = Card<"mission">;

export const RECORD_KINDS = [
  "criterion",
  "execution",
  "evidence",
  "assessment",
  "readiness",
  "link",
  "step",
  "question",
] as const;
export type RecordKind = (typeof RECORD_KINDS)[number];

type Located = { readonly path: string };

/** The ID in the directory's name, so that a directory that one branch renamed still holds the other's records. */
const getMissionId = ({ path }: Located): string => idInName(path.split("/", 3)[2] ?? "") ?? "";

export const getMissionOfRecord = (project: Project, record: Located): Mission | undefined =>
  project.deck("mission").get(getMissionId(record));

const missionIndexes = new WeakMap<readonly Located[], Map<string, Located[]>>();

/** `records` is indexed once, so that listing all Missions is linear in the number of records. */
function filterByMission<Item extends Located>(records: readonly Item[], mission: Mission): readonly Item[] {
  if (!missionIndexes.has(records)) missionIndexes.set(records, Map.groupBy(records, getMissionId));
  return (missionIndexes.get(records)!.get(mission.id) ?? []) as Item[];
}

/** Sorted by creation time, which is for display only: `buildHistory` gives the order that decides. */
export const recordsOf = <Kind extends RecordKind>(
  project: Project,
  mission: Mission,
  kind: Kind,
): readonly Card<Kind>[] => filterByMission(project.deck(kind).cards, mission);

export const listBrokenRecords = (
  project: Project,
  mission: Mission,
  kinds: readonly RecordKind[] = RECORD_KINDS,
): BrokenCard[] => kinds.flatMap((kind) => filterByMission(project.deck(kind).broken, mission));

function refuseBrokenMission({ code: errorCode, path, line, message }: BrokenCard, hint = ""): never {
  return refuse(
    errorCode,
    `${code(`${path}:${line}`)} cannot be used. ${message}`,
    `Correct the file by hand${hint}.`,
  );
}

/** Refuses a decision that was made on another version of `noun` than the current one. */
export function assertVersion(noun: string, expectedVersion: string | undefined, version: string): void {
  if (expectedVersion !== undefined && expectedVersion !== version)
    refuse(
      "card-changed",
      `The ${noun} has changed since it was shown: its version is ${code(version)}, not ${code(expectedVersion)}.`,
      "Review the current version, and decide again.",
    );
}

/** Refuses to build on one head of a fork, which would discard the others unseen. */
export function assertNotForked(subject: string, forkedHeads: readonly Card[]): void {
  if (forkedHeads.length > 0)
    refuse(
      "forked-record",
      `${subject} is forked: the revisions ${codeList(forkedHeads.map(({ id }) => id))} differ, and none supersedes the others.`,
      `The developer chooses one with \`trama ${forkedHeads[0]!.kind === "knowledge" ? "knowledge" : "mission"} resolve --keep <record>\`.`,
    );
}

export function addRecord(
  changes: Changes,
  mission: Mission,
  kind: RecordKind,
  title: string,
  fields: FieldEdits,
  body = "",
): NewCard {
  const folder = CARD_KINDS[kind].folder.replace("*", () => mission.path.split("/")[2]!);
  const created = changes.createdAfter(changes.context.project.deck(kind).cards);
  return changes.create(kind, title, { ...fields, created }, body, folder);
}

/** With no argument, the one Mission that has this status. */
export function findMission(
  project: Project,
  argument: string | undefined,
  status: Mission["fields"]["status"] = "open",
): Mission {
  if (argument !== undefined) return findCard(project, "mission", argument);
  const { cards, broken } = project.deck("mission");
  // An unreadable Mission may have this status, so no other is the default.
  const brokenMission = broken.find(({ id }) => id !== null);
  if (brokenMission)
    refuseBrokenMission(brokenMission, cards.length > 0 ? ", or name another Mission with `--mission`" : "");
  const having = cards.filter(({ fields }) => fields.status === status);
  const hint = "Name one with `--mission`; `trama mission list` shows them.";
  if (having.length === 0)
    refuse(
      "unknown-mission",
      `No Mission is ${status}.`,
      cards.length > 0 ? hint : 'Start one with `trama start --goal "…"`.',
    );
  return having.length === 1
    ? having[0]!
    : refuse(
        "ambiguous-mission",
        `Several Missions are ${status}: ${codeList(having.map(({ id }) => id))}.`,
        hint,
      );
}

export const expectOpen = (mission: Mission): Mission =>
  mission.fields.status === "open"
    ? mission
    : refuse(
        "mission-closed",
        `Mission ${code(mission.id)} is closed.`,
        `Open it again with \`trama mission reopen --mission ${mission.id}\`.`,
      );

export const openMission = (project: Project, argument: string | undefined): Mission =>
  expectOpen(findMission(project, argument));

/** A record and its open Mission, which has to be the one that was named, if any. */
export function findRecord<Kind extends RecordKind>(
  project: Project,
  kind: Kind,
  argument: string,
  named: string | undefined,
) {
  const card = findCard(project, kind, argument);
  const missionId = getMissionId(card);
  const brokenMission = project.deck("mission").broken.find(({ id }) => isSameId(id, missionId));
  if (brokenMission) refuseBrokenMission(brokenMission);
  const mission = named === undefined ? getMissionOfRecord(project, card) : findMission(project, named);
  if (mission?.id !== missionId)
    return refuse(
      "other-mission",
      `The ${CARD_KINDS[kind].noun} ${code(card.id)} does not belong to ${mission ? `Mission ${code(mission.id)}` : "a Mission that can be read"}.`,
    );
  return { card, mission: expectOpen(mission) };
}

type Revision = Card<"criterion"> | Card<"knowledge">;

/** A revised thing keeps the ID of its first card. */
export const lineOf = ({ id, fields }: Revision): string => idKey(fields.revises ?? id);
