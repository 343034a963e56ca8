import * as z from "zod/mini";
import { stateNames } from "../../compiler/outline.ts";
import { isLive } from "../cards/card.ts";
import { defineOperation, succeed } from "../operation.ts";
import type { Project } from "../project.ts";

/** A word that an argument may be, and what it stands for. */
export type Name = readonly [word: string, meaning: string];

const machines = ({ model }: Project): Name[] =>
  [...model.machines].map(([id, { outline }]) => [id, outline.title]);

const states = ({ model }: Project): Name[] =>
  [...model.machines].flatMap(([id, { outline }]) =>
    stateNames(outline).map((name): Name => [`${id}/${name}`, "State"]),
  );

const events = ({ model }: Project): Name[] => [...model.events.keys()].map((ref) => [ref, "Event"]);

const features = ({ model }: Project): Name[] => [...model.features.keys()].map((id) => [id, "Feature"]);

const onBoard =
  (kind: "proposal" | "task" | "drift") =>
  (project: Project): Name[] =>
    project
      .deck(kind)
      .cards.filter(isLive)
      .map((card) => [project.numbering.of(card) ?? card.id, card.title]);

const NAMES = {
  machine: machines,
  state: states,
  event: events,
  feature: features,
  ref: (project: Project): Name[] => [features, machines, states, events].flatMap((each) => each(project)),
  proposal: onBoard("proposal"),
  task: onBoard("task"),
  drift: onBoard("drift"),
  mission: (project: Project): Name[] => project.deck("mission").cards.map(({ id, title }) => [id, title]),
};

export type NameKind = keyof typeof NAMES;
export const NAME_KINDS = Object.keys(NAMES) as NameKind[];

/** What the project has of one kind, for completion in a shell. */
export const names = defineOperation({
  input: () => z.object({ kind: z.enum(NAME_KINDS) }),
  run: ({ project }, { kind }) => succeed({ names: NAMES[kind](project) }),
});
