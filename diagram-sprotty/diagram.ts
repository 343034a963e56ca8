// What to draw, as plain data and without any geometry.

export type Change = "added" | "changed" | "removed";

export interface Marks {
  readonly warnings: number;
  readonly drifts: number;
}

interface Drawn {
  readonly id: string;
  /** The element that it stands for; null for a start mark. */
  readonly ref: string | null;
  readonly change: Change | null;
  readonly marks: Marks;
  /** In its file, for a State or a Transition that exists. */
  readonly line: number | null;
}

export interface DiagramNode extends Drawn {
  readonly kind: "state" | "start" | "machine" | "feature" | "actor";
  readonly label: string;
  /** A second, smaller line. */
  readonly detail: string;
  /** Comes before its children. */
  readonly parent: string | null;
  readonly isInitial: boolean;
  readonly isFinal: boolean;
  /** It belongs to another Feature than the one shown. */
  readonly isOutside: boolean;
  /** Its children are hidden. */
  readonly isFolded: boolean;
}

/** What a Proposal does to one Event on an arrow. */
export interface EventChange {
  readonly event: string;
  readonly change: Change;
  /** The previous name of a renamed Event, without its owner. */
  readonly oldName: string | null;
}

export interface DiagramEdge extends Drawn {
  readonly source: string;
  readonly target: string;
  /** One for a Transition, any number for a flow, none from a start mark. */
  readonly events: readonly string[];
  /** Those of `events` that a Proposal adds to the arrow, removes from it, renames or describes differently. */
  readonly eventChanges: readonly EventChange[];
  /** A line for each Transition on the arrow. */
  readonly prose: string;
}

export interface Diagram {
  readonly level: "system" | "feature" | "machine";
  /** Null for the System. */
  readonly ref: string | null;
  /** From the System down to this one. */
  readonly trail: readonly { readonly ref: string | null; readonly title: string }[];
  readonly nodes: readonly DiagramNode[];
  readonly edges: readonly DiagramEdge[];
}

export const NO_MARKS: Marks = { warnings: 0, drifts: 0 };

export const nodeOf = (node: Pick<DiagramNode, "id" | "kind"> & Partial<DiagramNode>): DiagramNode => ({
  ref: null,
  label: "",
  detail: "",
  parent: null,
  change: null,
  marks: NO_MARKS,
  line: null,
  isInitial: false,
  isFinal: false,
  isOutside: false,
  isFolded: false,
  ...node,
});

export const edgeOf = (
  edge: Pick<DiagramEdge, "id" | "source" | "target"> & Partial<DiagramEdge>,
): DiagramEdge => ({
  ref: null,
  events: [],
  eventChanges: [],
  prose: "",
  change: null,
  marks: NO_MARKS,
  line: null,
  ...edge,
});

/** A node and those that hold it, innermost first. */
export function ancestry(nodes: ReadonlyMap<string, DiagramNode>, id: string): string[] {
  const ids = [];
  for (let at: string | null | undefined = id; at; at = nodes.get(at)?.parent) ids.push(at);
  return ids;
}

export const nodesById = ({ nodes }: Diagram): Map<string, DiagramNode> =>
  new Map(nodes.map((node) => [node.id, node]));

export const SIMPLIFIED_NOTICE =
  "This is too large or too tangled to lay out well, so it is drawn as a column.";

export const partsOf = (diagram: Diagram | undefined): (DiagramNode | DiagramEdge)[] =>
  diagram ? [...diagram.nodes, ...diagram.edges] : [];

/** The dot that marks an initial State. */
export const startOf = (id: string): string => `start ${id}`;

/** What lights up with some States: they, what holds them, and their dots. */
export const visiting = (nodes: ReadonlyMap<string, DiagramNode>, ids: readonly string[]): string[] =>
  ids.flatMap((id) => ancestry(nodes, id)).flatMap((id) => [id, startOf(id)]);
