import { createHash } from "node:crypto";
import { stringify } from "yaml";
import type { RequirementFile, RequirementSection } from "../compiler/document.ts";
import type { Model } from "../compiler/model.ts";
import { code } from "../compiler/wording.ts";
import { GENERATED_NOTE, SKILL_MARK } from "./mark.ts";

/** Characters of names and descriptions, which an agent loads in every conversation. */
const BUDGET = 4000;
const LONGEST_NAME = 64;
const LONGEST_DESCRIPTION = 1024;
const HASH_LENGTH = 8;

interface Fragment {
  readonly area: string;
  readonly areaFile: RequirementFile | undefined;
  readonly id: string;
  readonly file: RequirementFile;
  readonly sections: readonly RequirementSection[];
}

export type SkillFile = readonly [path: string, text: string];

/** The skills that deliver a valid Model's Requirements, by path below a skills folder. */
export function requirementSkills(model: Model): SkillFile[] {
  const fragments = [...model.areas.values()].flatMap(({ id: area, source, fragments: sources }) =>
    sources
      .map((fragment): Fragment => {
        const file = fragment.document();
        return {
          area,
          areaFile: source?.document(),
          id: fragment.role.id,
          file,
          sections: file.sections.filter(({ prose }) => prose !== ""),
        };
      })
      .filter(({ sections }) => sections.length > 0),
  );
  const cost = fragments.reduce(
    (sum, { area, id, file }) => sum + `trama-req-${area}-${id}`.length + file.purpose.length,
    0,
  );
  return cost <= BUDGET ? fragmentSkills(fragments) : indexSkills(fragments);
}

function fragmentSkills(fragments: readonly Fragment[]): SkillFile[] {
  const names = skillNames(fragments.map(({ area, id }) => [area, id]));
  return fragments.map(({ areaFile, file, sections }, index) =>
    skill(names[index]!, file.purpose, [titleOf(file), areaFile?.description, ...sections.map(sectionText)]),
  );
}

function indexSkills(fragments: readonly Fragment[]): SkillFile[] {
  const areas = [...Map.groupBy(fragments, ({ area }) => area).values()];
  const names = skillNames(areas.map(([first]) => [first!.area]));
  return areas.flatMap((members, index) => {
    const name = names[index]!;
    const area = members[0]!.areaFile ?? members[0]!.file;
    const general = members.flatMap(({ sections }) => sections.filter((section) => section.general));
    const list = members.map(({ id, file, sections }) => {
      const titles = sections.map(({ text }) => code(text)).join(", ");
      return `- [${fileNameOf(id)}](${fileNameOf(id)}): ${file.purpose.replace(/\s+/g, " ")} (${titles})`;
    });
    return [
      skill(name, area.purpose, [
        titleOf(area),
        area.description,
        ...general.map(sectionText),
        "## Read those that bear on your work",
        list.join("\n"),
      ]),
      ...members.map(({ id, file, sections }): SkillFile => [
        `${name}/${fileNameOf(id)}`,
        paragraphs([GENERATED_NOTE, titleOf(file), ...sections.map(sectionText)]),
      ]),
    ];
  });
}

/** Where case does not count, `skill.md` would be the skill's own file. */
const fileNameOf = (id: string): string => `${id === "skill" ? "skill_" : id}.md`;

const titleOf = ({ title }: RequirementFile): string => `# ${title?.text ?? ""}`;

const sectionText = ({ text, prose }: RequirementSection): string => `## ${text}\n\n${prose}`;

const paragraphs = (parts: readonly (string | undefined)[]): string =>
  `${parts.filter(Boolean).join("\n\n")}\n`;

/** A name that is too long, or that two would share (`a-b/c` and `a/b-c`), ends in a hash of what it is for. */
function skillNames(subjects: readonly (readonly string[])[]): string[] {
  const plainName = (parts: readonly string[]): string => ["trama-req", ...parts].join("-");
  const sharers = Map.groupBy(subjects, plainName);
  return subjects.map((parts) => {
    const name = plainName(parts);
    if (name.length <= LONGEST_NAME && sharers.get(name)!.length === 1) return name;
    const hash = createHash("sha256").update(parts.join("/")).digest("hex").slice(0, HASH_LENGTH);
    return `${name.slice(0, LONGEST_NAME - HASH_LENGTH - 1).replace(/-$/, "")}-${hash}`;
  });
}

function skill(name: string, purpose: string, body: readonly (string | undefined)[]): SkillFile {
  const description =
    purpose.length > LONGEST_DESCRIPTION
      ? `${purpose.slice(0, LONGEST_DESCRIPTION - 1).replace(/[\ud800-\udbff]$/, "")}…`
      : purpose;
  const frontMatter = stringify(
    { name, description, metadata: SKILL_MARK },
    { lineWidth: 0, version: "1.1" },
  );
  return [`${name}/SKILL.md`, paragraphs([`---\n${frontMatter}---`, GENERATED_NOTE, ...body])];
}
