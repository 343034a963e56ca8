import { CompletionItemKind as Kind } from "vscode-languageserver";
import type { Document } from "../../compiler/document.ts";
import type { Choice } from "./cursor.ts";
import { sectionAt } from "./heading-offers.ts";

const snippet = (label: string, text: string, leadsOn = false): Choice => ({
  label,
  kind: Kind.Snippet,
  text,
  isSnippet: true,
  leadsOn,
  describe: () => `\`\`\`markdown\n${text.replace(/\$\{\d:([^}]*)\}|\$\d/g, "$1")}\n\`\`\``,
});

function wholeFile({ kind, role }: Document): Choice {
  const id = "id" in role ? role.id : "system";
  const head = `# \${1:${id[0]!.toUpperCase()}${id.slice(1).replace(/[^a-z0-9]/gi, " ")}}\n\n`;
  if (kind === "machine")
    return snippet(
      "Machine",
      `${head}\${2:What it is the life of.}\n\n## States\n\n### \${3:New} (initial)\n\n$0\n\n### \${4:Done} (final)\n`,
    );
  if (kind === "actor")
    return snippet("Actor", `${head}\${2:Who or what it is.}\n\n## Events\n\n### \${3:EVENT}\n\n$0\n`);
  if (kind === "page") return snippet(role.kind === "feature" ? "Feature" : "System", `${head}$0\n`);
  const front = '---\ndescription: "Use when ${2:…}"\n---\n\n';
  return role.kind === "area"
    ? snippet("Area", `${front}${head}$0`)
    : snippet("Requirements", `${front}${head}## \${3:General}\n\n- $0\n`);
}

/** For a line with nothing on it yet. */
export function snippetsFor(document: Document, line: number, isFileEmpty: boolean): Choice[] {
  if (isFileEmpty) return [wholeFile(document)];
  if (document.kind === "page" || document.kind === "requirement") return [];
  const section = sectionAt(document, line);
  if (section === "events") return [snippet("Event", "### ${1:EVENT}\n\n$0")];
  if (section !== "states" || document.kind !== "machine") return [];
  const state = snippet("State", "### ${1:Name}\n\n$0");
  const isUnderState = document.states.some(({ range }) => range.line < line);
  return isUnderState
    ? [
        snippet("Transition", "- `$0`", true),
        state,
        snippet("trama-ignore", "<!-- trama-ignore ${1:kind}: ${2:why} -->"),
      ]
    : [state];
}
