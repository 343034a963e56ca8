import { expect } from "vitest";
import { compile, sourceOf } from "../../compiler/compile.ts";

export const BASE_FILES = {
  "model/system.md": "# Library\n",
  "model/lending/feature.md": "# Lending\n",
  "model/actors/member.md": "# Member\n## Events\n### BORROW\n### RETURN\n### WITHDRAW\n",
};

export const LOAN = "model/lending/loan.md";

export const compileOnly = (files) =>
  compile(
    Object.entries(files).flatMap(([path, text]) => (text === null ? [] : [sourceOf(path, text as string)])),
  );

/** Compiles files on top of a System, a Feature and an Actor. */
export const compileFiles = (files) => compileOnly({ ...BASE_FILES, ...files });

export function dedent(text: string) {
  const lines = text.replace(/^\n|\n *$/g, "").split("\n");
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/[^ ]/)));
  return `${lines.map((line) => line.slice(indent)).join("\n")}\n`;
}

/** A text that does not begin a file is the States of the Machine `loan`. */
export const loanText = (text: string) =>
  (/^(# |---)/.test(dedent(text)) ? "" : "# Loan\n## States\n") + dedent(text);

export const loanOf = (text: string) =>
  compileFiles({ [LOAN]: loanText(text) })
    .model.machines.get("loan")
    .document();

/** Everything that `analyze` reports, except that nobody receives the base Actor's Events. */
export function diagnosticsOf(files) {
  const compilation = compileFiles(files);
  const isNoise = ({ code, path }) => code === "unreceived-event" && !(path in files);
  return [...compilation.errors, ...compilation.warnings().filter((warning) => !isNoise(warning))];
}

const MARK = /^( *)(\^+) ([a-z-]+)(?:: (.*))?$/;

/**
 * Takes the Machine `loan`, or files by path, in which a line of carets and a code marks each diagnostic
 * expected on the line above. Words after a colon must be in its message or hint. An unmarked one fails.
 */
export function expectDiagnostics(fixture: string | Record<string, string>) {
  const marked = typeof fixture === "string" ? { [LOAN]: fixture } : fixture;
  const files = {};
  const expected = [];
  for (const [path, text] of Object.entries(marked)) {
    const lines = [];
    for (const line of (path === LOAN ? loanText(text) : dedent(text)).split("\n")) {
      const [, gap, carets, code, words = ""] = MARK.exec(line) ?? [];
      if (!carets) lines.push(line);
      else {
        const place = `${path}:${lines.length}:${gap.length + 1}-${gap.length + carets.length + 1} ${code}`;
        expected.push({ place, text: expect.stringContaining(words) });
      }
    }
    files[path] = lines.join("\n");
  }
  const actual = diagnosticsOf(files).map(({ path, range, code, message, hint }) => ({
    place: `${path}:${range.line}:${range.column}-${Math.max(range.endColumn, range.column + 1)} ${code}`,
    text: `${message} ${hint}`,
  }));
  const inOrder = (items) => items.toSorted((a, b) => a.place.localeCompare(b.place));
  expect(inOrder(actual)).toEqual(inOrder(expected));
}
