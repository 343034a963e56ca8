import type { Written } from "./document.ts";
import type { FragmentSource, Model } from "./model.ts";
import { resolve, type Element, type Unresolved } from "./resolve.ts";

export interface LinkedSection {
  /** As in `requirements/ui#loan/Out`. */
  readonly ref: string;
  readonly fragment: FragmentSource;
  /** Its place among the fragment's sections. */
  readonly index: number;
  readonly section: Written;
  /** What it applies to; nothing for `General`, which applies everywhere. */
  readonly element: Element | Unresolved | undefined;
}

const linked = new WeakMap<Model, LinkedSection[]>();

/** Every section of every fragment, by Area, fragment and line. */
export function requirementSections(model: Model): readonly LinkedSection[] {
  if (!linked.has(model)) {
    const fragments = [...model.areas.values()].flatMap((area) => area.fragments);
    linked.set(
      model,
      fragments.flatMap((fragment) => linkSections(model, fragment)),
    );
  }
  return linked.get(model)!;
}

const linkSections = (model: Model, fragment: FragmentSource): LinkedSection[] =>
  fragment.outline.sections.map((section, index) => {
    const element = section.text === "General" ? undefined : resolve(model, section.text);
    const title = element && element.kind !== "unresolved" ? element.ref : section.text;
    return { ref: `requirements/${fragment.role.area}#${title}`, fragment, index, section, element };
  });

export const proseOf = ({ fragment, index }: LinkedSection): string =>
  fragment.document().sections[index]!.prose;
