import type { ElementChange, ModelDiff } from "../../compiler/diff/diff-models.ts";
import { stateKey } from "../../compiler/names.ts";
import { carry, referenceKey, splitReference } from "../../compiler/references.ts";
import { containersOf, type Element } from "../../compiler/resolve.ts";
import { eventsOf } from "./requirement-views.ts";

/** Restricts the change of a Transition reference to one target. The result is empty if that target is unchanged. */
function selectTargetChange(change: ElementChange, target: string): ElementChange[] {
  return (change.targets ?? [])
    .filter((entry) => stateKey(entry.target) === stateKey(target))
    .map((entry) => ({
      ...change,
      change: entry.change,
      before: entry.before,
      after: entry.after,
      targets: [entry],
    }));
}

/** Selects the changes to what the details of `element` show: itself, its parts, its exits, its Events and its Requirements. */
export function selectElementChanges(
  { changes, renames }: ModelDiff,
  element: Element,
  target: string | undefined,
): ElementChange[] {
  const toKey = (ref: string): string => referenceKey(carry(ref, renames));
  const ownKey = toKey(element.ref);
  const containerKeys = new Set(containersOf(element).map(toKey));
  const eventKeys = new Set("state" in element ? eventsOf(element).map(toKey) : []);
  const isShown = ({ kind, ref, container }: ElementChange): boolean => {
    const containerKey = toKey(container ?? "");
    if (kind === "section") {
      const title = ref.slice(ref.indexOf("#") + 1);
      return (
        title === "General" ||
        containerKeys.has(toKey(title)) ||
        (element.kind === "transition" && eventKeys.has(toKey(title)))
      );
    }
    if (kind === "transition")
      return element.kind === "state"
        ? containerKeys.has(containerKey)
        : splitReference(toKey(ref)).event === ownKey;
    return containerKey === ownKey || eventKeys.has(toKey(ref));
  };
  return changes.flatMap((change) => {
    if (toKey(change.ref) !== ownKey) return isShown(change) ? change : [];
    if (target === undefined || element.kind !== "transition") return change;
    return selectTargetChange(
      change,
      splitReference(carry(`${element.owner.role.id}/${target}`, renames)).state!,
    );
  });
}
