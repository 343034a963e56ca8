import { code } from "../../compiler/wording.ts";
import type { ResultOf } from "../../workflow/operation.ts";
import type { requirements } from "../../workflow/operations/index.ts";
import { lines, list, paragraphs, withProse } from "../markdown.ts";

type Requirements = ResultOf<typeof requirements>;

export const renderSections = (sections: Requirements["sections"], heading: string): string =>
  sections.map(({ ref, text }) => lines(`${heading} ${ref}`, text)).join("\n\n");

function renderAreas(areas: Requirements["areas"]): string {
  const items = areas.map(({ id, description, fragments }) =>
    lines(
      withProse(code(id), description),
      list(fragments.map((fragment) => withProse(`${fragment.id}.md`, fragment.sections.join(", ")))),
    ),
  );
  return items.length === 0 ? "There are no Areas." : `# Areas\n${list(items)}`;
}

export function renderRequirements({ ref, areas, sections, within }: Requirements): string {
  if (ref === null) return renderAreas(areas);
  const [area] = areas;
  if (area) {
    const body = renderSections(sections, "##") || "It has no Requirements yet.";
    return paragraphs(`# ${area.name} (${code(ref)})\n${area.description}`, area.introduction, body);
  }
  if (sections.length + within.length === 0) return `No Requirement applies to ${code(ref)}.`;
  return paragraphs(
    `# Requirements for ${code(ref)}`,
    renderSections(sections, "##"),
    within.length > 0 && paragraphs("# For its parts and its Events", renderSections(within, "##")),
  );
}
