/**
 * Rings that each turn on an Event of their own, a copy of the first, and one Event that resets all. The rule
 * names them all, and holds because the copy keeps step.
 */
export function ringsModel(count: number, states: number) {
  const numbers = (length: number) => Array.from({ length }, (_, index) => index);
  const ring = (event: number) =>
    [
      "# Ring\n## States",
      ...numbers(states).map(
        (at) =>
          `### S${at}${at === 0 ? " (initial)" : ""}\n- \`hand.TURN_${event}\` → S${(at + 1) % states}\n- \`hand.RESET\` → S0`,
      ),
    ].join("\n");
  const named = [...numbers(count).map((index) => `\`ring-${index}/S1\``), "`copy/S2`"];
  return {
    "model/system.md": `# Rings\n\n- never ${named.join(" and ")}\n`,
    "model/rings/feature.md": "# Rings\n",
    "model/actors/hand.md": `# Hand\n## Events\n### RESET\n${numbers(count)
      .map((index) => `### TURN_${index}\n`)
      .join("")}`,
    "model/rings/copy.md": ring(0),
    ...Object.fromEntries(numbers(count).map((index) => [`model/rings/ring-${index}.md`, ring(index)])),
  };
}
