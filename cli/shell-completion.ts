import { RootCommand, script, ShellCompDirective, type Complete } from "@bomb.sh/tab";
import type { Name } from "../workflow/operations/names.ts";
import { escapeControlCharacters } from "./escape-control-characters.ts";

/** What a value may be: one of some words, or a file. */
export type Candidates = readonly Name[] | "file";

export interface Slot {
  /** Without dashes or brackets. */
  readonly name: string;
  readonly help: string;
  readonly isRepeated: boolean;
  /** Nothing for an option that takes no value. */
  readonly candidates: (() => Promise<Candidates>) | undefined;
}

export interface Completable {
  readonly words: readonly string[];
  readonly summary: string;
  readonly options: readonly Slot[];
  readonly arguments: readonly Slot[];
}

export function printCompletionScript(shell: string): void {
  script(shell, "trama", "trama");
  // Without this option bash offers no files.
  if (shell === "bash") console.log("complete -o default -F __trama_complete trama");
}

/** The scripts insert a word unquoted, and bash even expands it, so no other is offered. */
const PLAIN_WORD = /^[\p{L}\p{N}_./-]+$/u;

/** The library asks for values synchronously, and never lets the shell offer files. So it is interrupted, and run again. */
class Wanted extends Error {
  readonly slot: Slot;

  constructor(slot: Slot) {
    super();
    this.slot = slot;
  }
}

/** Prints what the last of the typed words may become, as the script of `printCompletionScript` reads it. */
export async function printCompletions(
  commands: readonly Completable[],
  typed: readonly string[],
): Promise<void> {
  try {
    parse(commands, typed, (slot) => {
      throw new Wanted(slot);
    });
  } catch (error) {
    if (!(error instanceof Wanted)) throw error;
    const candidates = await error.slot.candidates!();
    if (candidates === "file") console.log(`:${ShellCompDirective.ShellCompDirectiveDefault}`);
    else parse(commands, typed, () => candidates.filter(([word]) => PLAIN_WORD.test(word)));
  }
}

function parse(
  commands: readonly Completable[],
  typed: readonly string[],
  namesFor: (slot: Slot) => readonly Name[],
): void {
  const root = new RootCommand();
  root.optionLookupMode = "parent-first";
  // The library prints these itself, as lines of two tab-separated fields.
  const handler = (slot: Slot) => (complete: Complete) =>
    namesFor(slot).forEach(([word, description]) =>
      complete(word, escapeControlCharacters(description.replace(/\s+/g, " "))),
    );
  for (const { words, summary, options, arguments: slots } of commands) {
    for (let length = 1; length < words.length; length++) {
      const group = words.slice(0, length).join(" ");
      if (!root.commands.has(group)) root.command(group, "");
    }
    const command = words.length === 0 ? root : root.command(words.join(" "), summary);
    for (const slot of options) command.option(slot.name, slot.help, slot.candidates && handler(slot));
    for (const slot of slots) command.argument(slot.name, handler(slot), slot.isRepeated);
  }
  root.parse([...typed]);
}
