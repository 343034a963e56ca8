import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type JSONPath,
  type Node,
  type ParseError,
} from "jsonc-parser";

// The parser's own `modify` lays out the neighbouring lines anew, so removing an entry would not give the file back.

const treeOf = (text: string, errors: ParseError[] = []): Node | undefined =>
  parseTree(text, errors, { allowTrailingComma: true });
const nodeAt = (text: string, path: JSONPath): Node | undefined => findNodeAtLocation(treeOf(text)!, path);
const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))![0];

/** As the first member, so that every comment stays beside what it is about. */
function insert(text: string, container: Node, key: string | undefined, value: unknown): string {
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const outer = indentAt(text, container.offset);
  const member = `\n${key === undefined ? "" : `"${key}": `}${JSON.stringify(value, null, unit)}`.replaceAll(
    "\n",
    `\n${outer}${unit}`,
  );
  const at = container.offset + 1;
  return text.slice(0, at) + member + (container.children!.length > 0 ? "," : `\n${outer}`) + text.slice(at);
}

/** The reverse of `insert`, wherever the member has come to stand. */
function remove(text: string, node: Node): string {
  const member = node.parent!.type === "property" ? node.parent! : node;
  const siblings = member.parent!.children!;
  const gap = /(?:\r?\n)?[ \t]*$/.exec(text.slice(Math.max(0, member.offset - 200), member.offset))![0];
  const [before, after] = [
    text.slice(0, member.offset - gap.length),
    text.slice(member.offset + member.length),
  ];
  const comma = /^((?:\s|\/\/.*|\/\*[^]*?\*\/)*),/;
  if (comma.test(after)) return before + after.replace(comma, "$1");
  const previous = siblings[siblings.indexOf(member) - 1];
  if (!previous)
    return before + after.replace(new RegExp(`^\\r?\\n${indentAt(text, member.parent!.offset)}`), "");
  const end = previous.offset + previous.length;
  return before.slice(0, end) + before.slice(end).replace(comma, "$1") + after;
}

export interface HookPlan {
  readonly command: string;
  /** An entry as we write it. */
  readonly sample: object;
  readonly hasVersion: boolean;
  /** By event, the entry that it should have; nothing takes ours out. */
  readonly entries: Readonly<Record<string, object | undefined>>;
  /** The keys that earlier runs added, as JSON paths with `/`. They go when they hold nothing of the user's. */
  readonly added: readonly string[];
}

function faultIn(text: string, events: readonly string[]): string | undefined {
  const errors: ParseError[] = [];
  const root = treeOf(text, errors);
  const [error] = errors;
  if (error)
    return `${printParseErrorCode(error.error)} on line ${text.slice(0, error.offset).split("\n").length}`;
  const isOr = (path: JSONPath, type: string): boolean =>
    (findNodeAtLocation(root!, path)?.type ?? type) === type;
  if (!isOr([], "object") || !isOr(["hooks"], "object")) return "it, or its `hooks`, is not an object";
  return events
    .filter((event) => !isOr(["hooks", event], "array"))
    .map((event) => `\`hooks.${event}\` is not a list`)[0];
}

/** A settings file with our hooks as planned and every other byte as it was. */
export function withHooks(
  given: string,
  { command, sample, hasVersion, entries, added: earlier }: HookPlan,
): { text: string; added: string[] } | { fault: string } {
  const fault = faultIn(given, Object.keys(entries));
  if (fault) return { fault };
  let text = given;
  const added = new Set(earlier);
  const ensure = (path: string[], value: unknown): void => {
    if (nodeAt(text, path)) return;
    text = insert(text, nodeAt(text, path.slice(0, -1))!, path.at(-1), value);
    added.add(path.join("/"));
  };
  const release = (path: string[]): void => {
    const node = nodeAt(text, path);
    if (!node?.children?.length && added.delete(path.join("/")) && node) text = remove(text, node);
  };
  const callsIn = (value: unknown): string[] =>
    (JSON.stringify(value).match(/"(?:[^"\\]|\\.)*"/g) ?? []).filter((string) => string.includes(command));
  const asWritten = callsIn(sample);
  /** Once the user has added to its command, it is theirs. */
  const isOurs = (node: Node): boolean => {
    const calls = callsIn(getNodeValue(node));
    return calls.length > 0 && calls.every((call) => asWritten.includes(call));
  };
  /** Only our own hook, where the user has put others into its group. */
  const oursIn = (event: string): Node | undefined => {
    const entry = nodeAt(text, ["hooks", event])?.children!.find(isOurs);
    const group = entry && findNodeAtLocation(entry, ["hooks"])?.children;
    return group && group.length > 1 ? group.find(isOurs) : entry;
  };

  for (const [event, entry] of Object.entries(entries)) {
    const list = nodeAt(text, ["hooks", event]);
    if (entry && callsIn(list ? getNodeValue(list) : []).length === 0) {
      ensure(["hooks"], {});
      if (hasVersion) ensure(["version"], 1);
      ensure(["hooks", event], []);
      text = insert(text, nodeAt(text, ["hooks", event])!, undefined, entry);
    }
    if (entry) continue;
    for (let ours; (ours = oursIn(event));) text = remove(text, ours);
    release(["hooks", event]);
  }
  release(["hooks"]);
  // Hooks that the user has put into our `hooks` since then need it.
  if (!Object.values(entries).some(Boolean) && !added.has("hooks")) release(["version"]);
  return { text, added: [...added].sort() };
}
