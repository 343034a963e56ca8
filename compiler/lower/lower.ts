import { parse } from "../../language/parse.ts";
import type { Document } from "../document.ts";
import { FILE_KINDS, type Role } from "../role.ts";
import { joinProse, lowerTitle } from "./lower-head.ts";
import { lowerNeverRules } from "./lower-never-rules.ts";
import { lowerOwner } from "./lower-owner.ts";
import { lowerRequirement } from "./lower-requirement.ts";
import { lowerStates } from "./lower-states.ts";
import {
  addMachineNearMisses,
  addOwnerNearMisses,
  addRequirementNearMisses,
} from "./near-misses/find-near-misses.ts";

/** Parses a text and turns its tree into plain data. The tree goes no further than this. */
export function lower(path: string, role: Role, text: string): Document {
  const tree = parse(text, FILE_KINDS[role.kind]);
  const { root } = tree;
  const remarks = tree.remarks.slice();
  const title = lowerTitle(tree, root);
  const id = "id" in role ? role.id : "";

  if (root.$type === "MachineFile") {
    const owner = lowerOwner(tree, root, id);
    const { description, sections, events, unread } = owner;
    const parts = lowerStates(tree, root, id, owner);
    const { states, transitions, malformed, uses, graph } = parts;
    addOwnerNearMisses(tree, root, remarks);
    addMachineNearMisses(tree, root, text, id, parts, remarks);
    // prettier-ignore
    return { kind: "machine", path, role, title, remarks, id, description, sections, events, unread, states, transitions, malformed, uses, graph };
  }
  const head = { path, role, title, remarks };
  if (root.$type === "ActorFile") {
    addOwnerNearMisses(tree, root, remarks);
    return { kind: "actor", ...head, id, ...lowerOwner(tree, root, id) };
  }
  const description = joinProse(tree, [root.preamble, root.prose]);
  if (root.$type !== "RequirementFile")
    return { kind: "page", ...head, description, rules: lowerNeverRules(tree, root) };
  addRequirementNearMisses(tree, root, remarks);
  // Measured as a clean file, so that a checkout with CRLF gets the same warnings.
  const bytes = new TextEncoder().encode(text.replace(/^\ufeff|\r(?=\n)/g, "")).length;
  return { kind: "requirement", ...head, description, bytes, ...lowerRequirement(tree, root) };
}
