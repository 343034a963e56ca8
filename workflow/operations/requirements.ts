import * as z from "zod/mini";
import { requirementSections } from "../../compiler/requirement-sections.ts";
import { resolve } from "../../compiler/resolve.ts";
import { resolveReference } from "../../compiler/resolve-reference.ts";
import { refuseUnresolved } from "../find-element.ts";
import { defineOperation, succeed } from "../operation.ts";
import { subjectOf } from "../subject-of.ts";
import { areaView, sectionsFor, sectionView } from "../views/requirement-views.ts";

interface Requirements {
  /** What was asked about; null when all Areas are listed. */
  readonly ref: string | null;
  /** All the Areas, or the one that was asked for. */
  readonly areas: readonly ReturnType<typeof areaView>[];
  /** An Area's sections, or those that apply to an element. */
  readonly sections: readonly ReturnType<typeof sectionView>[];
  /** The sections that apply only to some part of the element. */
  readonly within: readonly ReturnType<typeof sectionView>[];
  readonly valid: boolean;
}

export const requirements = defineOperation({
  input: () => z.strictObject({ ref: z.optional(z.string()), proposal: z.optional(z.string()) }),
  run({ project }, { ref, proposal }) {
    const { model, isValid } = subjectOf(project, proposal);
    const nothing: Requirements = { ref: null, areas: [], sections: [], within: [], valid: isValid };
    if (ref === undefined)
      return succeed<Requirements>({ ...nothing, areas: [...model.areas.values()].map(areaView) });

    const isBareArea = model.areas.has(ref) && resolve(model, ref).kind === "unresolved";
    const found = resolveReference(model, isBareArea ? `requirements/${ref}` : ref);
    if (found.kind === "unresolved") {
      const areas = found.missing === "element" ? [...model.areas.keys()] : [];
      return refuseUnresolved({ ...found, known: () => [...areas, ...found.known()] });
    }
    if (found.kind === "section")
      return succeed<Requirements>({ ...nothing, ref: found.ref, sections: [sectionView(found.section)] });
    if (found.kind === "area") {
      const sections = requirementSections(model).filter(
        ({ fragment }) => fragment.role.area === found.area.id,
      );
      return succeed<Requirements>({
        ...nothing,
        ref: found.ref,
        areas: [areaView(found.area)],
        sections: sections.map(sectionView),
      });
    }
    const { applying, within } = sectionsFor(model, found);
    return succeed<Requirements>({
      ...nothing,
      ref: found.ref,
      sections: applying.map(sectionView),
      within: within.map(sectionView),
    });
  },
});
