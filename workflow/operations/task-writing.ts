import * as z from "zod/mini";
import { isUndecided, type Proposal } from "../cards/card.ts";
import { findCardRefs } from "../cards/card-refs.ts";
import { reworded } from "../cards/card-text.ts";
import { cardView, findCard } from "../cards/find-card.ts";
import { Changes } from "../changes.ts";
import { reopenUnfixedDrift } from "../drifts/reopen-drift.ts";
import { flag, line, optionalText, prose, texts } from "../input-fields.ts";
import { expectNoRun } from "../jobs/exclusive.ts";
import { rememberInMissions } from "../missions/executions.ts";
import { always, defineOperation, succeed } from "../operation.ts";
import type { Project } from "../project.ts";
import { Preview } from "../proposals/preview.ts";
import { expectStatus, reopenDraft } from "../proposals/status.ts";
import { folderOf, findInProposal, tasksIn } from "../proposals/touched-files.ts";
import { refuse } from "../refusal.ts";
import { assertNoOverlap } from "../tasks/agent-guards.ts";
import { archiveTasks, copyToCitingEntries } from "../tasks/archive-tasks.ts";
import { expectOwn, setHolder } from "../tasks/claims.ts";
import { addTask, faultInRefs } from "../tasks/new-task.ts";

/** Inside a Proposal, a Task may refer to what that adds and to what it removes. */
function checkedRefs(
  project: Project,
  inside: Proposal | undefined,
  technical: boolean,
  refs: readonly string[],
): string[] {
  const referents = findCardRefs(inside ? [new Preview(project, inside), project] : [project], refs);
  const fault = faultInRefs(technical, referents);
  return fault ? refuse("invalid-refs", fault.message, fault.hint) : referents.map(({ ref }) => ref);
}

const columnOf = (inside: Proposal | undefined): "todo" | null => (inside ? null : "todo");

export const taskNew = defineOperation({
  input: () =>
    z.strictObject({
      title: line(),
      refs: texts(),
      technical: flag(),
      body: z._default(prose(), ""),
      drift: optionalText(),
      proposal: optionalText(),
    }),
  writes: always,
  run(context, { title, technical, body, ...input }) {
    const { project } = context;
    const proposal = input.proposal === undefined ? undefined : findCard(project, "proposal", input.proposal);
    if (proposal) expectStatus(project, proposal, ["draft", "open", "approved"], "given a Task");
    const inside = proposal && isUndecided(proposal) ? proposal : undefined;
    const refs = checkedRefs(project, inside, technical, input.refs);
    const drift = input.drift === undefined ? undefined : findCard(project, "drift", input.drift).id;
    const changes = new Changes(context);
    if (!inside) {
      const task = addTask(changes, { title, body, technical, refs, drift, proposal: proposal?.id });
      return succeed({ ...cardView(project, task), column: columnOf(inside) }, changes.writes);
    }
    reopenDraft(changes, inside);
    const created = changes.createdAfter(tasksIn(project, inside).cards);
    const task = changes.create(
      "task",
      title,
      { technical, refs, drift, created },
      body,
      `${folderOf(inside)}/tasks`,
    );
    return succeed({ ...cardView(project, task), column: columnOf(inside) }, changes.writes);
  },
});

export const taskEdit = defineOperation({
  input: () =>
    z.strictObject({
      id: z.string(),
      title: z.optional(line()),
      refs: z.optional(z.array(z.string())),
      body: z.optional(prose()),
    }),
  writes: always,
  run(context, { id, title, refs, body }) {
    const { project } = context;
    const changes = new Changes(context);
    const inside = findInProposal(project, id);
    const task = inside?.task ?? findCard(project, "task", id);
    if (inside) reopenDraft(changes, inside.proposal);
    else expectOwn(context, task);
    const checked = refs && checkedRefs(project, inside?.proposal, task.fields.technical, refs);
    if (checked && context.caller.agent !== null && project.taskStatus.holderOf(task) !== null)
      assertNoOverlap(context, { ...task, fields: { ...task.fields, refs: checked } });
    if (checked) changes.edit(task, { refs: checked });
    changes.rewrite(task, (text) => reworded(text, title, body));
    return succeed(
      { ...cardView(project, { ...task, title: title ?? task.title }), refs: checked ?? task.fields.refs },
      changes.writes,
    );
  },
});

export const taskDelete = defineOperation({
  input: () => z.strictObject({ id: z.string(), asked: optionalText() }),
  writes: always,
  run(context, { id, asked }) {
    const { project } = context;
    const changes = new Changes(context);
    const inside = findInProposal(project, id);
    const task = inside?.task ?? findCard(project, "task", id);
    if (inside) reopenDraft(changes, inside.proposal);
    else {
      expectNoRun(context, "delete a Task");
      expectOwn(context, task, { evenForDeveloper: true });
      copyToCitingEntries(changes, [task]);
      rememberInMissions(changes, [task]);
      setHolder(changes, [task], null);
    }
    const drift = inside ? undefined : reopenUnfixedDrift(changes, task, asked);
    changes.put({ path: task.path, text: null });
    return succeed(
      { ...cardView(project, task), reopened: drift ? cardView(project, drift) : null },
      changes.writes,
    );
  },
});

export const taskClear = defineOperation({
  input: () => z.strictObject({}),
  writes: always,
  run(context) {
    const { project } = context;
    expectNoRun(context, "clear the done Tasks");
    const [broken] = project.deck("history").broken;
    if (broken)
      refuse(
        broken.code,
        `${broken.path} cannot be read, and it may cite a done Task. ${broken.message}`,
        "Correct the file first.",
      );
    const done = project.deck("task").cards.filter(({ fields }) => fields.column === "done");
    const changes = new Changes(context);
    const entries = archiveTasks(changes, done);
    rememberInMissions(changes, done);
    for (const { path } of done) changes.put({ path, text: null });
    return succeed(
      {
        cleared: done.map((task) => cardView(project, task)),
        /** The History entries created for the Tasks that none cited. */
        entries: entries.map((entry) => cardView(project, entry)),
      },
      changes.writes,
    );
  },
});
