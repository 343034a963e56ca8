import {
  transitionRef,
  type Document,
  type Machine,
  type RequirementFile,
  type Transition,
} from "../document.ts";
import { carry, referenceKey, type Renames } from "../references.ts";
import { code } from "../wording.ts";
import { extractRuleFacts, renameReferences, type RuleFacts } from "./rule-facts.ts";

export type FactKind =
  | "system"
  | "feature"
  | "actor"
  | "machine"
  | "state"
  | "transition"
  | "event"
  | "area"
  | "fragment"
  | "section";

/** What one element says, apart from what it contains. Equal facts mean that it did not change. */
export interface Fact {
  readonly ref: string;
  readonly kind: FactKind;
  readonly container: string | undefined;
  /** Its file, below `.trama/`. */
  readonly path: string;
  readonly text: string;
  /** For the Transitions that share a reference: the lines of `text`, by the name of their target. */
  readonly textByTarget?: ReadonlyMap<string, string>;
  /** For a System or a Feature. */
  readonly rules?: RuleFacts;
}

const joined = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join("\n");

/** The facts in some files, by the key of their reference once `renames` are applied. */
export function factsOf(documents: readonly Document[], renames: Renames): Map<string, Fact> {
  const facts = documents.flatMap((document) => factsIn(document, renames));
  return new Map(facts.map((fact) => [referenceKey(carry(fact.ref, renames)), fact]));
}

function factsIn(document: Document, renames: Renames): Fact[] {
  const { path, role, title, description } = document;
  const hasRules = document.kind === "page" && document.rules.length > 0;
  const text = joined(title?.text, hasRules ? renameReferences(description, renames) : description);
  if (role.kind === "stray") return [];
  const rules = document.kind === "page" ? extractRuleFacts(document, text, renames) : undefined;
  if (role.kind === "system")
    return [{ ref: "system", kind: "system", container: undefined, path, text, rules }];
  if (document.kind === "page")
    return [{ ref: role.id, kind: "feature", container: undefined, path, text, rules }];
  if (document.kind === "requirement") return requirementFacts(document);

  const { id, kind } = document;
  const feature = role.kind === "machine" ? role.feature : undefined;
  return [
    {
      ref: id,
      kind,
      container: feature,
      path,
      text: joined(text, feature && `In ${code(carry(feature, renames))}.`),
    },
    ...(document.kind === "machine" ? machineFacts(document, renames) : []),
    ...document.events.map(({ ref, description }): Fact => ({
      ref,
      kind: "event",
      container: id,
      path,
      text: description,
    })),
  ];
}

function machineFacts(machine: Machine, renames: Renames): Fact[] {
  const { id, path, states } = machine;
  const nameOf = (index: number): string | undefined =>
    states[index] && carry(states[index].ref, renames).replace(/^[^/]*\//, "");
  const getTargetName = ({ target, targetName }: Transition): string => nameOf(target) ?? targetName;
  const exits = Map.groupBy(machine.transitions, ({ source }) => source);
  return states.flatMap(({ ref, initial, final, parent, description }, index): Fact[] => {
    const inside = nameOf(parent);
    const text = joined(
      initial && "(initial)",
      final && "(final)",
      inside && `Inside ${code(inside)}.`,
      description,
    );
    const groups = Map.groupBy(exits.get(index) ?? [], (transition) => transitionRef(machine, transition));
    return [
      { ref, kind: "state", container: states[parent]?.ref ?? id, path, text },
      ...[...groups].map(([group, transitions]): Fact => {
        const formatLines = (subset: readonly Transition[]): string => {
          const lines = subset.map(
            (transition) => `→ ${getTargetName(transition)}${transition.prose && `: ${transition.prose}`}`,
          );
          return [...new Set(lines)].sort().join("\n");
        };
        return {
          ref: group,
          kind: "transition",
          container: ref,
          path,
          text: formatLines(transitions),
          textByTarget: new Map(
            [...Map.groupBy(transitions, getTargetName)].map(([target, subset]) => [
              target,
              formatLines(subset),
            ]),
          ),
        };
      }),
    ];
  });
}

function requirementFacts({ path, role, title, purpose, description, sections }: RequirementFile): Fact[] {
  const area = `requirements/${role.kind === "fragment" ? role.area : "id" in role ? role.id : ""}`;
  const facts = sections.map(({ text, prose }): Fact => ({
    ref: `${area}#${text}`,
    kind: "section",
    container: area,
    path,
    text: prose,
  }));
  if (role.kind === "fragment" && !role.isWholeArea) return facts;
  return [
    { ref: area, kind: "area", container: undefined, path, text: joined(title?.text, purpose, description) },
    ...facts,
  ];
}
