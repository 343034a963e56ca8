import { documentOf } from "../check-file.ts";
import { roleOf } from "../role.ts";
import { ROOT, splitBlocks, type Block } from "./split-blocks.ts";

export interface MergeConflict {
  readonly element: string;
  readonly why:
    | "both sides changed it"
    | "one side changed it, and the other removed or renamed it"
    | "the other side removed or renamed what holds it";
}

export type Merged = { readonly text: string } | { readonly conflicts: readonly MergeConflict[] };

type Blocks = ReadonlyMap<string, Block>;
type Sides = readonly [base: Block | undefined, ours: Block | undefined, theirs: Block | undefined];

const RANKS: Record<Block["kind"], number> = { transitions: 0, prose: 1, state: 2, heading: 2 };
const STATE_LEVEL = 3;

/** A State's level follows from its parent, which is merged by itself. */
const textOf = (block: Block, lines: readonly string[]): string =>
  block.kind === "state" ? lines.join("\n").replace(/#+/, "#") : lines.join("\n");

const ownText = (block: Block): string => textOf(block, block.lines);

/** The same for every spelling of a Transition's bullet and arrow. */
const gistOf = (block: Block): string =>
  block.kind === "transitions"
    ? ownText(block)
        .replace(/^[-*] +(`[^`]*`) *(?:→|--?>) */gm, "$1")
        .normalize()
    : ownText(block).normalize();

/** The side to take: the one that changed. Nothing when both did, differently. */
function pick(
  [base, ours, theirs]: Sides,
  view: (block: Block) => string,
): { readonly side: Block | undefined } | undefined {
  const [was, mine, other] = [base, ours, theirs].map((block) => block && view(block));
  if (mine === was || mine === other) return { side: theirs };
  return other === was ? { side: ours } : undefined;
}

/** Merges two versions of a file three ways, by element: State, Transition group, Event or section. Nothing when elements share a name. */
export function mergeFile(
  path: string,
  baseText: string,
  ourText: string,
  theirText: string,
): Merged | undefined {
  const [base, ours, theirs] = [baseText, ourText, theirText].map((content) =>
    splitBlocks(documentOf({ path, role: roleOf(path), content }), content),
  );
  if (!base || !ours || !theirs) return undefined;

  const merged = new Map<string, Block>();
  /** The States that only one side touched, which keep their lines as written. */
  const verbatim = new Map<string, readonly string[]>();
  const conflicts: MergeConflict[] = [];
  for (const key of new Set([...theirs.keys(), ...ours.keys()])) {
    const sides: Sides = [base.get(key), ours.get(key), theirs.get(key)];
    const content = pick(sides, ownText) ?? pick(sides, gistOf);
    const place = pick(sides, ({ parent }) => parent);
    const whole =
      content?.side?.kind === "state"
        ? pick(sides, (block) => textOf(block, block.written))?.side
        : undefined;
    if (whole) verbatim.set(key, whole.written);
    if (
      !content ||
      !place ||
      !content.side !== !place.side ||
      (!whole && content.side && sides.some((block) => block?.isInterleaved))
    ) {
      const why =
        sides[1] && sides[2]
          ? "both sides changed it"
          : "one side changed it, and the other removed or renamed it";
      conflicts.push({ element: (sides[1] ?? sides[2])!.label, why });
    } else if (content.side) merged.set(key, { ...content.side, parent: place.side!.parent });
  }
  if (conflicts.length > 0) return { conflicts };

  const order =
    isReordered(base, theirs) || !isReordered(base, ours) ? weave(theirs, ours) : weave(ours, theirs);
  const { text, written } = write(
    order.filter((key) => merged.has(key)),
    merged,
    verbatim,
  );
  const orphans = [...merged].filter(([key]) => !written.has(key));
  if (orphans.length === 0) return { text };
  return {
    conflicts: orphans.map(([, { label }]) => ({
      element: label,
      why: "the other side removed or renamed what holds it",
    })),
  };
}

function isReordered(base: Blocks, side: Blocks): boolean {
  const shared = (a: Blocks, b: Blocks): string => [...a.keys()].filter((key) => b.has(key)).join("\n");
  return shared(base, side) !== shared(side, base);
}

/** The keys of `main` in order, with each key that only `other` has after the sibling that it follows there. */
function weave(main: Blocks, other: Blocks): string[] {
  const anchors = new Map<string, string>();
  const added = [...other].flatMap(([key, { parent }]) => {
    if (!main.has(key)) return { key, anchor: anchors.get(parent) ?? (main.has(parent) ? parent : ROOT) };
    anchors.set(parent, key);
    return [];
  });
  const following = Map.groupBy(added, ({ anchor }) => anchor);
  return [...main.keys()].flatMap((key) => [key, ...(following.get(key) ?? []).map((block) => block.key)]);
}

function write(
  order: readonly string[],
  blocks: Blocks,
  verbatim: ReadonlyMap<string, readonly string[]>,
): { text: string; written: Set<string> } {
  const children = Map.groupBy(order, (key) => blocks.get(key)!.parent);
  const written = new Set<string>();
  const parts: string[] = [];
  const writeBlock = (key: string, level: number, followsBlank: boolean): void => {
    const { kind, lines } = blocks.get(key)!;
    const text = (verbatim.get(key) ?? lines).join("\n");
    written.add(key);
    if (text !== "")
      parts.push(
        followsBlank ? "\n" : "",
        kind === "state" ? text.replace(/#+/, "#".repeat(level)) : text,
        "\n",
      );

    const inside = (children.get(key) ?? []).map((child) => ({ child, ...blocks.get(child)! }));
    inside.sort((a, b) => RANKS[a.kind] - RANKS[b.kind]);
    // The Transitions are one list, which is set off from its heading if it was on either side.
    const isSetOff = inside.some((block) => block.kind === "transitions" && block.followsBlank);
    inside.forEach((block, index) => {
      const gap =
        block.kind === "transitions" ? index === 0 && isSetOff : block.followsBlank || block.kind === "prose";
      if (verbatim.has(key) && block.kind !== "state") written.add(block.child);
      else writeBlock(block.child, kind === "state" ? level + 1 : STATE_LEVEL, gap);
    });
  };
  writeBlock(ROOT, STATE_LEVEL, false);
  return { text: parts.join(""), written };
}
