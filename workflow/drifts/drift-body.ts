import { asProse, sectionOf, sectionsOf } from "../cards/card-text.ts";

export interface FixOption {
  readonly title: string;
  readonly text: string;
}

export interface DriftBody {
  readonly happens: string;
  readonly should: string;
  /** The recommendation first. */
  readonly options: readonly FixOption[];
  readonly where: string;
}

const TITLES = {
  happens: "What happens",
  should: "What should happen",
  options: "Fix options",
  where: "Where in the code",
};

/** An older Drift is free text, which all counts as what happens. */
export const readDriftBody = (body: string): DriftBody => ({
  happens: sectionOf(body, TITLES.happens) ?? body,
  should: sectionOf(body, TITLES.should) ?? "",
  options: sectionsOf(sectionOf(body, TITLES.options) ?? "", 3),
  where: sectionOf(body, TITLES.where) ?? "",
});

export function writeDriftBody({ happens, should, options, where }: DriftBody): string {
  const fixes = options.flatMap(({ title, text }) => [`### ${title}`, asProse(text)]);
  return [
    ...[`## ${TITLES.happens}`, asProse(happens), `## ${TITLES.should}`, asProse(should)],
    ...(options.length > 0 ? [`## ${TITLES.options}`, ...fixes] : []),
    ...[`## ${TITLES.where}`, asProse(where)],
  ]
    .filter(Boolean)
    .join("\n\n");
}
