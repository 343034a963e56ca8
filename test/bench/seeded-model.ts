import { createRandom } from "../support/random.ts";

const WORDS =
  `the customer order is only if when stock after before payment sends a notice to and keeps its total
  address within days unless already shipped account manager reviews every request with reason`.split(/\s+/);
const STAGES = ["Open", "Under review", "Approved", "On hold", "Waiting", "Active", "Paused", "Closing"];
const ACTOR_EVENTS = Array.from({ length: 12 }, (_, index) => `ACTION_${index}`);
const OWN_EVENTS = ["OPENED", "CHANGED", "CLOSED"];

export interface Shape {
  machines: number;
  /** In each Machine. It has about twice as many Transitions. */
  states?: number;
  /** Multiplies the length of all prose. */
  prose?: number;
  seed?: number;
}

export function sentences(random: ReturnType<typeof createRandom>, words: number) {
  const text = Array.from({ length: Math.round(words) }, () => random.pick(WORDS)).join(" ");
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}

/**
 * A valid Model without warnings, in Features of ten Machines. By default a Machine has 12 States, three of
 * them nested, 25 Transitions and three bound Events that the next Machine receives, in about 4 KB.
 */
export function seededModel({ machines, states = 12, prose = 1, seed = 1 }: Shape) {
  const random = createRandom(seed);
  const text = (words: number) => sentences(random, words * prose);
  const files: Record<string, string> = {
    "model/system.md": `# Seeded\n\n${text(30)}\n`,
    "model/actors/user.md": `# User\n\n## Events\n\n${ACTOR_EVENTS.map((name) => `### ${name}\n${text(6)}\n`).join("\n")}`,
  };
  const charts = [];

  for (let index = 0; index < machines; index++) {
    const feature = `feature-${Math.floor(index / 10)}`;
    files[`model/${feature}/feature.md`] ??= `# Feature ${feature}\n\n${text(20)}\n`;
    const names = Array.from({ length: states }, (_, at) => `${random.pick(STAGES)} ${at}`);
    const previous = `machine-${(index + machines - 1) % machines}`;
    const lines = [`# Machine ${index}`, "", text(40), "", "## States"];
    const chart = [];

    names.forEach((name, at) => {
      const isLast = at === states - 1;
      const isNested = !isLast && [4, 5, 6].includes(at % 12);
      const marker = isLast ? " (final)" : at === 0 || (isNested && at % 12 === 4) ? " (initial)" : "";
      lines.push("", `${isNested ? "####" : "###"} ${name}${marker}`, text(14));
      const exits = [];
      if (!isLast) {
        const emits = at < OWN_EVENTS.length ? ` Then emits \`${OWN_EVENTS[at]}\`.` : "";
        exits.push([`user.${ACTOR_EVENTS[at % 12]}`, at + 1, text(9) + emits]);
        exits.push([`user.${ACTOR_EVENTS[(at + 11) % 12]}`, random.below(states), text(9)]);
        if (at < OWN_EVENTS.length) exits.push([`${previous}.${OWN_EVENTS[at]}`, random.below(states), ""]);
      }
      for (const [event, target, words] of exits)
        lines.push(`- \`${event}\` → ${names[target]}${words && `: ${words}`}`);
      chart.push({ isNested, isLast, exits: exits.map(([event, target]) => [event, target]) });
    });
    lines.push("", "## Events", ...OWN_EVENTS.flatMap((name) => ["", `### ${name}`, text(10)]));
    files[`model/${feature}/machine-${index}.md`] = `${lines.join("\n")}\n`;
    charts.push(chart);
  }
  return { files, charts };
}
