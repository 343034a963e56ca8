// An approximate shell parser: it covers the forms that assistants write, which is enough for a guardrail.

/** `TOKEN` is quadratic on unclosed quotes, so a script is read in pieces of whole lines, at most this long. */
const PIECE = /[^]{1,20000}(?:\n|$)|[^]{1,20000}/g;
const HERE_DOCUMENT = /(<<-? *['"]?(\w+)[^\n]*)[^]*?(?:\n[ \t]*\2\b|$)/g;
const QUOTED = /"((?:[^"\\]|\\[^])*)"|'([^']*)'/g;
const TOKEN = new RegExp(String.raw`&&|[;|\n]|>>?|(?:${QUOTED.source}|&(?!&)|[^\s;|>&])+`, "g");
const SEPARATOR = /^(?:&&?|[;|\n])$/;

const removeQuotes = (token: string): string =>
  token.replace(
    QUOTED,
    (_, double: string, single: string | undefined) => single ?? double.replaceAll('\\"', '"'),
  );

/** The unquoted words of each command in `script`. The body of a here-document is omitted. */
export function splitShellCommands(script: string): string[][] {
  const source = script.replace(HERE_DOCUMENT, "$1").replace(/\\\r?\n/g, " ");
  const commands: string[][] = [[]];
  for (const token of (source.match(PIECE) ?? []).flatMap((piece) => piece.match(TOKEN) ?? [])) {
    if (SEPARATOR.test(token)) commands.push([]);
    else commands.at(-1)!.push(removeQuotes(token));
  }
  return commands;
}

/** The script of `bash -c <script>`, or undefined for any other command. */
export const getNestedScript = ([program = "", flag = "", script]: readonly string[]): string | undefined =>
  /(?:^|\/)(?:ba|z)?sh$/.test(program) && /^-\w*c$/.test(flag) ? script : undefined;
