import type { Area, Model } from "./model.ts";
import { requirementSections, type LinkedSection } from "./requirement-sections.ts";
import { resolve, unresolved, type Element, type Unresolved } from "./resolve.ts";
import { code } from "./wording.ts";

export type Referent =
  | Element
  | { readonly kind: "area"; readonly ref: string; readonly area: Area }
  | { readonly kind: "section"; readonly ref: string; readonly section: LinkedSection };

const REQUIREMENT_REF = /^requirements\/([^#]*)(?:#([^]*))?$/;

/** Like `resolve`, and also for Areas and their sections. */
export function resolveReference(model: Model, written: string): Referent | Unresolved {
  const [, id, title] = REQUIREMENT_REF.exec(written.trim()) ?? [];
  if (id === undefined) return resolve(model, written);

  const area = model.areas.get(id);
  if (!area) {
    const replace = (other: string): string =>
      `requirements/${other}${title === undefined ? "" : `#${title}`}`;
    return unresolved(
      "area",
      `There is no Area named ${code(id)}.`,
      id,
      () => [...model.areas.keys()],
      replace,
      false,
    );
  }
  const ref = `requirements/${id}`;
  if (title === undefined) return { kind: "area", ref, area };

  const element = title.toLowerCase() === "general" ? { ref: "General" } : resolve(model, title);
  const sections = requirementSections(model);
  const section = sections.find((other) => other.ref === `${ref}#${"ref" in element ? element.ref : title}`);
  if (section) return { kind: "section", ref: section.ref, section };
  const known = (): string[] =>
    sections.filter(({ fragment }) => fragment.role.area === id).map((other) => other.section.text);
  return unresolved(
    "section",
    `Area ${code(id)} has no section for ${code(title)}.`,
    title,
    known,
    (other) => `${ref}#${other}`,
    false,
  );
}
