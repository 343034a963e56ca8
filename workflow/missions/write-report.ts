import MarkdownIt from "markdown-it";
import type { BrokenCard } from "../cards/card.ts";
import type { ForkView } from "./forks.ts";
import { printable } from "../../compiler/reports/text-report.ts";
import type { MissionView } from "./mission-view.ts";
import { WORDS, type Language, type Words } from "./report-words.ts";
import { STEPS } from "./words.ts";

/** A user's text, as text, on one line. */
const plain = (text: string | null): string =>
  printable((text ?? "").replace(/\s+/g, " ")).replace(/[\\`*_[\]<>|~&#]|^[-+=]|(?<=^\d+)[.)]/g, "\\$&");

const withNote = (text: string, note: string | null): string => plain(note ? `${text} — ${note}` : text);

const SIGNS: Partial<Record<keyof Words, string>> = {
  verified: "✓",
  met: "✓",
  not_achieved: "✗",
  not_met: "✗",
  evidence_changed: "⚠",
  changed: "⚠",
  missing: "⚠",
  stale: "⚠",
  forked: "⚠",
};

const table = (header: readonly string[], rows: readonly (readonly string[])[]): string =>
  rows.length === 0
    ? ""
    : [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

const list = (items: readonly string[]): string => items.map((item) => `- ${item}`).join("\n");

const formatBrokenCards = (cards: readonly BrokenCard[]): string =>
  list(cards.map(({ path, line, message }) => withNote(`${path}:${line}`, message)));

const formatFork = ({ kind, title, records }: ForkView, words: Words): string =>
  table(
    [withNote(words[kind], title), words.state, "ID"],
    records.map(({ id, state, text }) => [plain(text), state ? words[state] : "", id]),
  );

function sectionsOf(mission: MissionView, words: Words): string[] {
  const say = (key: keyof Words): string => (SIGNS[key] ? `${SIGNS[key]} ${words[key]}` : words[key]);
  const part = (title: string, body: string): string[] => (body === "" ? [] : [`### ${title}`, body]);
  const { readiness, define } = mission;
  const titles = new Map(
    mission.executions.flatMap(({ id, task, title }) => [id, task].map((key) => [key, title] as const)),
  );
  return [
    `## ${plain(mission.objective)}`,
    table(
      [words.outcome, words.perspective, words.activity, words.readiness],
      [
        [
          `**${say(mission.outcome)}** (${words[mission.status]})`,
          `${words[mission.perspective]} (${words[mission.perspectiveSource]})`,
          words[mission.activity],
          say(readiness.status),
        ],
      ],
    ),
    ...part(
      `⚠ ${words.forks}`,
      mission.forks.length > 0
        ? [words.forkExplanation, ...mission.forks.map((fork) => formatFork(fork, words))].join("\n\n")
        : "",
    ),
    ...part(`⚠ ${words.drifts}`, list(mission.drifts.map(({ title }) => plain(title)))),
    ...mission.context.split(/\n\s*\n/).map(plain),
    ...part(
      `${words.contract}, ${words.revision} ${mission.contract.revision}`,
      table(
        [words.criterion, words.state, words.verifier],
        mission.criteria.map(({ text, optional, state, lapsed, assessments }) => [
          `${plain(text)}${optional ? ` (${words.optional})` : ""}`,
          `${say(state)}${lapsed ? ` (${words.lapsed})` : ""}`,
          assessments
            .filter(({ status }) => status === "current")
            .map(({ verifier, note }) => withNote(verifier, note))
            .join("; "),
        ]),
      ),
    ),
    ...part(
      words.executions,
      table(
        [words.work, words.state, words.actor],
        mission.executions.map(({ title, status, actor, by, note }) => [
          withNote(title, note),
          words[status],
          `${words[actor]}${by ? `: ${plain(by)}` : ""}`,
        ]),
      ),
    ),
    ...part(
      words.evidence,
      table(
        [words.evidence, words.state, words.work],
        mission.evidence.map(({ title, state, execution }) => [
          plain(title),
          say(state),
          plain(titles.get(execution) ?? ""),
        ]),
      ),
    ),
    ...part(
      words.gaps,
      list([
        ...(readiness.blocker === null ? [] : [`${words.blocker}: ${plain(readiness.blocker)}`]),
        ...readiness.gaps.map(plain),
      ]),
    ),
    ...part(
      "DEFINE",
      define
        ? list(STEPS.map((step, index) => `${index < define.steps.length ? "✓" : "○"} ${words[step]}`))
        : "",
    ),
    ...part(words.product_brief, plain(define?.brief?.path ?? "")),
    ...part(
      words.knowledge,
      list(
        mission.knowledge.map(
          ({ statement, sources, forked }) =>
            `${plain(statement)} (${sources.map(plain).join("; ")})${forked ? `: ${say("forked")}` : ""}`,
        ),
      ),
    ),
    ...part(
      words.capabilities,
      list(mission.capabilities.map(({ id, state }) => `${plain(id)}: ${say(state)}`)),
    ),
    ...part(
      words.proposals,
      list(mission.proposals.map(({ title, status }) => `${plain(title)}: ${words[status]}`)),
    ),
    ...part(words.broken, formatBrokenCards(mission.broken)),
  ];
}

const STYLE = `:root { color-scheme: light dark }
body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem; font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1 + p, th, h3 { color: light-dark(#59636e, #9aa4b2) }
h2 { margin-top: 2.5rem; padding-top: 1.5rem; border-top: 2px solid #8884 }
h3 { margin: 1.75rem 0 0.25rem; font-size: 0.8rem; letter-spacing: 0.04em; text-transform: uppercase }
table { width: 100%; border-collapse: collapse; table-layout: fixed }
h3 + table th:first-child { width: 48% }
th, td { padding: 0.35rem 1rem 0.35rem 0; border-bottom: 1px solid #8883; text-align: left; vertical-align: top }
th { font-size: 0.8rem; font-weight: 500 }
ul { margin: 0; padding-left: 1.2rem }`;

/** The page is the Markdown, rendered with no HTML of the user's, and loads nothing. */
export function writeReport(
  missions: readonly MissionView[],
  brokenMissions: readonly BrokenCard[],
  language: Language,
): { md: string; html: string } {
  const words = WORDS[language];
  const parts = [
    `# ${words.title}`,
    missions.length + brokenMissions.length === 0 ? words.none : words.caveat,
    ...(brokenMissions.length > 0 ? [`## ⚠ ${words.broken}`, formatBrokenCards(brokenMissions)] : []),
    ...missions.flatMap((mission) => sectionsOf(mission, words)),
  ];
  const md = `${parts.filter(Boolean).join("\n\n")}\n`;
  const html = `<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${words.title}</title>
<style>${STYLE}</style>
${new MarkdownIt().render(md)}</html>
`;
  return { md, html };
}
