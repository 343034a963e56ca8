/** The commands in `commands/model.ts`. The launcher has to know them without loading them. */
export const MODEL_WORDS = [
  "validate",
  "analyze",
  "gaps",
  "system",
  "feature",
  "machine",
  "state",
  "event",
  "paths",
  "search",
  "requirements",
  "explain",
];

/** Which program a command line needs, by the name of its chunk. */
export const programFor = (word: string): "model" | "drawing" | "cli" =>
  MODEL_WORDS.includes(word) ? "model" : word === "diagram" ? "drawing" : "cli";

/** The first word of the command that a command line names. */
export const firstWord = (argv: readonly string[]): string =>
  argv.find((word, at) => !word.startsWith("-") && argv[at - 1] !== "--root" && argv[at - 1] !== "--as") ??
  "";
