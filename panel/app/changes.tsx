import { referenceKey } from "../../compiler/references.ts";
import { diffLines } from "../../workflow/views/diff-lines.ts";
import type { Result } from "../protocol.ts";
import { Badge, Paged } from "./parts.tsx";

export type Change = Result<"proposalShow">["changes"][number];

const LABELS = { added: "+ new", changed: "~ changed", renamed: "~ renamed", removed: "− removed" };
const LINE_CLASSES: Partial<Record<string, string>> = { "+": "added", "-": "removed" };

export function findChange(changes: readonly Change[], ref: string): Change | undefined {
  const key = referenceKey(ref);
  return changes.find((change) => referenceKey(change.ref) === key);
}

export const ChangeBadge = ({ change }: { change: Change["change"] | undefined }) =>
  change ? <Badge tone={change === "renamed" ? "changed" : change}>{LABELS[change]}</Badge> : null;

export const ChangeDiff = ({ changes }: { changes: readonly Change[] }) => (
  <div class="diff">
    <Paged items={changes.flatMap(diffLines)} page={40}>
      {(line) => <div class={LINE_CLASSES[line[0]!]}>{line}</div>}
    </Paged>
  </div>
);
