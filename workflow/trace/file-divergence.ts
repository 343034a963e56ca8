import { isDeepStrictEqual } from "node:util";
import { compile, overlay } from "../../compiler/compile.ts";
import { isConditional } from "../../compiler/conditions.ts";
import type { Divergence } from "../../compiler/conformance/log-checker.ts";
import { transitionRef } from "../../compiler/document.ts";
import { resolve } from "../../compiler/resolve.ts";
import { code, codeList, count } from "../../compiler/wording.ts";
import { Lines, rangeOnLine } from "../../language/text-edits.ts";
import { cardView } from "../cards/find-card.ts";
import type { Changes } from "../changes.ts";
import { addDrift } from "../drifts/add-drift.ts";
import type { Project } from "../project.ts";
import { addDraft } from "../proposals/add-draft.ts";
import { keyOfPath } from "../proposals/proposal-key.ts";
import type { FileChange } from "../proposals/register.ts";

/**
 * The Machine's file with the Transition that the log took, if the Model is then valid. Where the State has one
 * on that Event that the log never took, that one is turned.
 */
function withTransition(
  project: Project,
  { machine, state, event, actual }: Divergence,
  seen: readonly { readonly ref: string }[],
): FileChange | undefined {
  const [from, to] = [state, actual].map((name) => resolve(project.model, `${machine}/${name}`));
  if (from?.kind !== "state" || to?.kind !== "state" || !project.model.events.has(event)) return undefined;
  const document = from.owner.document();
  const { path, states, transitions } = document;
  const [only, other] = transitions.filter((each) => each.source === from.state && each.event === event);
  const turned =
    only &&
    !other &&
    !isConditional(only) &&
    !seen.some(({ ref }) => ref === transitionRef(document, only)) &&
    only;
  const last = transitions.findLast(({ source }) => source === from.state);
  const line = last ? (last.proseRange ?? last.targetRange).endLine : states[from.state]!.range.line;
  const base = project.sourceText(path);
  const lines = new Lines(base);
  const end = lines.at(line).length + 1;
  const added = lines.withOwnEndings(
    `${last ? "\n" : "\n\n"}- \`${event}\` → ${actual}${last || lines.at(line + 1).trim() === "" ? "" : "\n"}`,
  );
  const text = lines.apply([
    turned
      ? { range: turned.targetRange, text: actual }
      : { range: rangeOnLine(line, end, end), text: added },
  ]);
  const isValid = compile(overlay(project.model.sources, new Map([[path, text]]))).errors.length === 0;
  return isValid ? { key: keyOfPath(path), base, text } : undefined;
}

const shortened = (text: string): string => text.replace(/\s+/g, " ").slice(0, 200);

/** Opens a Drift for a divergence, unless one was ever opened for it. */
export function fileDivergence(
  changes: Changes,
  divergence: Divergence,
  { name: log, seen }: { name: string; seen: readonly { readonly ref: string }[] },
) {
  const { project } = changes.context;
  const { machine, state, event, actual, allowed, targets, line, text } = divergence;
  const key = [`${machine}/${state}`, event, `${machine}/${actual}`];
  const known = project.deck("drift").cards.find(({ fields }) => isDeepStrictEqual(fields.divergence, key));
  if (known) return { ...cardView(project, known), isNew: false, proposal: known.fields.proposal };

  const says = targets.length === 0 ? "changes nothing" : `leads to ${codeList(targets, "or")}`;
  const does =
    actual === state ? `stays there on ${code(event)}` : `goes to ${code(actual)} on ${code(event)}`;
  const file = withTransition(project, divergence, seen);
  const title = shortened(`Let ${event} lead ${machine} from ${state} to ${actual}`);
  const proposal =
    file &&
    addDraft(
      changes,
      title,
      `The code does this, as line ${line} of ${code(log)} shows.`,
      [file],
      "resolution",
    );
  const refuseIt =
    allowed.includes(state) || targets.length === 0
      ? { title: "Refuse the Event there", text: `In ${code(state)}, ${code(event)} changes nothing.` }
      : {
          title: "Keep the Event from occurring there",
          text: `Nothing causes ${code(event)} in ${code(state)}.`,
        };
  const followModel = {
    title: "Go where the Model says",
    text:
      targets.length === 0
        ? `Reach ${code(actual)} only by the Transitions that the Model has.`
        : `In ${code(state)}, ${code(event)} ${says}.`,
  };
  const source = resolve(project.model, `${machine}/${state}`);
  const drift = addDrift(changes, {
    title: shortened(
      actual === state
        ? `${machine} stays in ${state} on ${event}`
        : `${machine} goes from ${state} to ${actual} on ${event}`,
    ),
    refs: [source.kind === "state" ? source.ref : machine],
    happens: `In ${code(state)}, ${code(machine)} ${does}. The log has ${count(divergence.count, "such line")}, first:\n\n    ${text.replace(/\p{Cc}/gu, " ")}`,
    should: `There, ${code(event)} ${says}.`,
    options: targets.length === 0 ? [refuseIt, followModel] : [followModel, refuseIt],
    where: `Wherever the code writes line ${line} of ${code(log)}.`,
    proposal: proposal?.id,
    divergence: key,
  });
  return { ...cardView(project, drift), isNew: true, proposal: proposal?.id ?? null };
}
