import * as z from "zod/mini";
import { nearestName } from "../../compiler/nearest-name.ts";
import { code, didYouMean } from "../../compiler/wording.ts";
import { isSameId, isUndecided, type Drift, type Proposal } from "../cards/card.ts";
import { SPECS_FILE } from "../cards/card-refs.ts";
import { cardView, findCard } from "../cards/find-card.ts";
import { Changes } from "../changes.ts";
import { chosenOption } from "../drifts/settle-drift.ts";
import { findOpenDrift } from "../drifts/find-open-drift.ts";
import { flag, line, optionalText, positive, prose, texts } from "../input-fields.ts";
import { always, defineOperation, succeed, type Context } from "../operation.ts";
import { Preview } from "../proposals/preview.ts";
import { keyOfPath, pathOfKey } from "../proposals/proposal-key.ts";
import { rebase } from "../proposals/rebase.ts";
import { expectPlaceForNewFile, keyFor, PATH_HINT, register, textUnder } from "../proposals/register.ts";
import { expectStatus, reopenDraft } from "../proposals/status.ts";
import { baseTextOf, folderOf, hashOf, touchedFiles, type TouchedFile } from "../proposals/touched-files.ts";
import { refuse } from "../refusal.ts";
import { findRequest } from "./requests.ts";

const LONGEST_LABEL = 30;

export const proposalNew = defineOperation({
  input: () =>
    z.strictObject({
      title: line(),
      body: z._default(prose(), ""),
      requires: texts(),
      import: flag(),
      resolution: flag(),
      request: optionalText(),
      label: z.optional(line(LONGEST_LABEL)),
    }),
  writes: always,
  run(context, input) {
    const { project } = context;
    if (input.import && input.resolution)
      refuse("invalid-input", "A Proposal is an import or a resolution, not both.");
    const requires = input.requires.map((id) => findCard(project, "proposal", id));
    for (const required of requires)
      expectStatus(project, required, ["draft", "open", "approved"], "built on");
    const changes = new Changes(context);
    const fields = {
      status: "draft",
      kind: input.import ? "import" : input.resolution ? "resolution" : undefined,
      base: {},
      delete: [],
      requires: requires.length > 0 ? [...new Set(requires.map(({ id }) => id))] : undefined,
      request: input.request && findRequest(project, input.request).id,
      label: input.label,
      created: changes.createdAfter(project.deck("proposal").cards),
    };
    return succeed(
      { ...cardView(project, changes.create("proposal", input.title, fields, input.body)), status: "draft" },
      changes.writes,
    );
  },
});

function draftFor(context: Context, id: string): { changes: Changes; preview: Preview; proposal: Proposal } {
  const changes = new Changes(context);
  const proposal = findCard(context.project, "proposal", id);
  reopenDraft(changes, proposal);
  return { changes, proposal, preview: new Preview(context.project, proposal) };
}

export const proposalEdit = defineOperation({
  input: () => z.strictObject({ id: z.string(), path: z.string(), reset: flag(), keep: flag() }),
  writes: always,
  run(context, { id, path, reset, keep }) {
    const { changes, proposal, preview } = draftFor(context, id);
    const view = { ...cardView(context.project, proposal), status: "draft" };
    if (path === "proposal.md") return succeed({ ...view, file: path, isNew: false }, changes.writes);
    const key = keyFor(preview, path);
    const base = textUnder(preview, key);
    if (base === null) expectPlaceForNewFile(key);

    const touched = reset
      ? undefined
      : preview.files.find((file) => file.key === key && file.content !== null);
    const own = typeof touched?.content === "string" ? touched.content : undefined;
    if (touched?.base === undefined) {
      if (touched && (own === undefined || (base !== null && !keep && hashOf(own) !== hashOf(base)))) {
        const hint = "If it starts from today's text, add `--keep`. To start again from that, add `--reset`.";
        refuse(
          "unregistered-file",
          `The Proposal's folder already holds a ${code(key)}, and nothing says which version that started from.`,
          hint,
        );
      }
      register(changes, proposal, [{ key, base, text: own ?? base ?? "" }]);
    }
    return succeed(
      { ...view, file: key, isNew: base === null, path: `${folderOf(proposal)}/${pathOfKey(key)}` },
      changes.writes,
    );
  },
});

export const proposalDelete = defineOperation({
  input: () => z.strictObject({ id: z.string(), path: z.string() }),
  writes: always,
  run(context, { id, path }) {
    const { changes, proposal, preview } = draftFor(context, id);
    const key = keyFor(preview, path);
    const base = textUnder(preview, key);
    if (
      base === null &&
      !Object.hasOwn(proposal.fields.base, key) &&
      !preview.files.some((file) => file.key === key)
    ) {
      const nearest = nearestName(key, [
        SPECS_FILE,
        ...preview.model.sources.map((source) => keyOfPath(source.path)),
      ]);
      refuse("unknown-file", `There is no file ${code(key)} to delete.`, didYouMean(nearest, PATH_HINT));
    }
    register(changes, proposal, [{ key, base, text: null }]);
    return succeed(
      {
        ...cardView(context.project, proposal),
        status: "draft",
        file: key,
        path: `.trama/${pathOfKey(key)}`,
      },
      changes.writes,
    );
  },
});

/** Copies the files of a Drift's own Proposal, but for those that this one already touches. */
function takeOver(
  changes: Changes,
  { project, proposal, files }: Preview,
  drift: Drift,
): { copied: string[]; toRepeat: string[] } {
  const attached = project.deck("proposal").get(drift.fields.proposal);
  const offered =
    attached && attached !== proposal && isUndecided(attached) ? touchedFiles(project, attached) : [];
  const copies = offered.flatMap((file) => {
    const [base, text] = [baseTextOf(project, attached!, file), file.content];
    const isFree = !files.some(({ key }) => key === file.key);
    return isFree && base !== undefined && (text === null || typeof text === "string")
      ? { key: file.key, base, text }
      : [];
  });
  register(changes, proposal, copies);
  const copied = copies.map(({ key }) => key);
  const isThere = (file: TouchedFile): boolean =>
    copied.includes(file.key) ||
    files.some(({ key, content }) => key === file.key && content === file.content);
  return { copied, toRepeat: offered.filter((file) => !isThere(file)).map(({ key }) => key) };
}

export const proposalRebase = defineOperation({
  input: () => z.strictObject({ id: z.string() }),
  writes: always,
  run(context, { id }) {
    const { project } = context;
    const changes = new Changes(context);
    const proposal = findCard(project, "proposal", id);
    expectStatus(project, proposal, ["draft", "open"], "rebased");
    const preview = new Preview(project, proposal);
    const rebased = preview.stale.map(({ key }) => key);
    if (rebased.length > 0) rebase(changes, preview);
    return succeed(
      {
        ...cardView(project, proposal),
        status: rebased.length > 0 ? "draft" : proposal.fields.status,
        rebased,
      },
      changes.writes,
    );
  },
});

export const proposalResolveDrift = defineOperation({
  input: () =>
    z.strictObject({
      id: z.string(),
      drift: z.string(),
      decision: z.enum(["fix-code", "proposal", "dismissed"]),
      option: z.optional(positive()),
      note: z.optional(prose()),
    }),
  writes: always,
  run(context, { id, drift: argument, ...decision }) {
    const { project } = context;
    const { changes, proposal, preview } = draftFor(context, id);
    const drift = findOpenDrift(project, argument);
    if (decision.option !== undefined && decision.decision !== "fix-code")
      refuse("invalid-input", "`option` goes only with the decision `fix-code`.");
    chosenOption(project, drift, decision.option);

    const entries = proposal.fields.drifts.map((entry) =>
      Object.fromEntries(Object.entries(entry).filter(([, value]) => value !== null)),
    );
    const at = proposal.fields.drifts.findIndex((entry) => isSameId(entry.drift, drift.id));
    changes.edit(proposal, {
      drifts: entries.toSpliced(at === -1 ? entries.length : at, 1, { drift: drift.id, ...decision }),
    });
    const taken =
      decision.decision === "proposal" ? takeOver(changes, preview, drift) : { copied: [], toRepeat: [] };
    return succeed(
      {
        ...cardView(project, proposal),
        status: "draft",
        drift: cardView(project, drift),
        decision: decision.decision,
        ...taken,
      },
      changes.writes,
    );
  },
});
