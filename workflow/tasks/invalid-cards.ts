import { OverlapIndex } from "../../compiler/overlap.ts";
import { idKey, type BrokenCard, type Card, type Task } from "../cards/card.ts";
import { CARD_KINDS } from "../cards/card-kinds.ts";
import type { Project } from "../project.ts";

/** The error in a card file that keeps a Task from agents until it is corrected. */
export type CardError = Pick<BrokenCard, "path" | "line" | "message">;

const toCardError = ({ path, line, message }: CardError): CardError => ({ path, line, message });

function findFieldError(
  { path, ignoredFields }: Card,
  expectedKeys?: readonly string[],
): CardError | undefined {
  const field = ignoredFields?.find(({ expectedKey = "" }) => expectedKeys?.includes(expectedKey) ?? true);
  return field && { path, line: field.range.line, message: field.message };
}

/** Finds the card, if any, whose error makes it unknown whether a Task may be started. */
export class InvalidCardIndex {
  /** From a Drift whose `refs` or `origin` cannot be read, and which may therefore block any Task. */
  private readonly globalError: CardError | undefined;
  private readonly byOrigin = new Map<string, CardError>();
  private readonly byReference: OverlapIndex<CardError>;

  constructor(project: Project) {
    this.byReference = new OverlapIndex(() => project.model);
    const drifts = project.deck("drift");
    const tasks = project.deck("task");
    const brokenTasks = new Map(tasks.broken.map((card) => [idKey(card.id ?? card.path), card]));
    const addOrigins = (origins: readonly string[], error: CardError): void => {
      for (const id of origins) this.byOrigin.set(idKey(id), toCardError(error));
    };

    for (const broken of drifts.broken) {
      const drift = drifts.excluded.get(broken.path);
      // A file such as an image or a merge tool's `.orig` backup is not a Drift.
      const mayBeDrift = broken.path.endsWith(".md") || CARD_KINDS.drift.folder.startsWith(broken.path);
      if (!drift && mayBeDrift) this.globalError ??= toCardError(broken);
      if (drift?.fields.status === "open") this.byReference.add(toCardError(broken), drift.fields.refs);
      if (drift) addOrigins(drift.fields.origin, broken);
    }
    for (const drift of [...drifts.cards, ...drifts.excluded.values()]) {
      const { status, resolution, task, origin } = drift.fields;
      if (status === "open") this.globalError ??= findFieldError(drift, ["refs", "origin"]);
      const brokenFix = resolution === "fix-code" && task !== null && brokenTasks.get(idKey(task));
      if (brokenFix && !tasks.get(task)) addOrigins(origin, brokenFix);
    }
  }

  findError(task: Task): CardError | undefined {
    if (task.fields.column === "done") return undefined;
    return (
      findFieldError(task) ??
      this.globalError ??
      this.byOrigin.get(idKey(task.id)) ??
      this.byReference.overlapping(task.fields.refs, 1)[0]
    );
  }
}
