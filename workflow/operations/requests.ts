import * as z from "zod/mini";
import { compareText } from "../../compiler/diagnostic.ts";
import { code } from "../../compiler/wording.ts";
import { Changes } from "../changes.ts";
import { someProse } from "../input-fields.ts";
import { always, defineOperation, succeed } from "../operation.ts";
import type { Project } from "../project.ts";
import { refuse } from "../refusal.ts";

const FOLDER = ".trama/requests";

interface Request {
  readonly id: string;
  readonly title: string;
  readonly path: string;
  readonly text: string;
}

/** Its first line, cut between words where that is long. */
function titleOf(text: string): string {
  const [, start = "", more] = /([^#\s].{0,79}) *(\S?)/u.exec(text) ?? [];
  return more ? `${start.replace(/\s+\S*$/u, "")}…` : start.trim();
}

/** @internal */
export const requestsOf = (project: Project): Request[] =>
  project.files
    .list(FOLDER, 1)
    .flatMap((entry) => {
      const text = entry.path.endsWith(".md") ? project.files.contentOf(entry) : undefined;
      if (typeof text !== "string") return [];
      return {
        id: entry.path.slice(FOLDER.length + 1, -".md".length),
        title: titleOf(text),
        path: entry.path,
        text,
      };
    })
    .sort((a, b) => compareText(a.id, b.id));

/** @internal */
export function findRequest(project: Project, argument: string): Request {
  const id = argument.split(/[\\/]/).at(-1)!.replace(/\.md$/, "");
  const request = requestsOf(project).find((other) => other.id === id);
  return (
    request ??
    refuse(
      "unknown-request",
      `There is no design request ${code(argument)}.`,
      "`trama request list` shows them.",
    )
  );
}

/** As on the wall, in a form that any file system takes. */
const localTime = (now: number): string =>
  new Date(now - new Date(now).getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace(/[T:]/g, "-");

/** @internal */
export function addRequest(changes: Changes, text: string): Request {
  const { project, now } = changes.context;
  const taken = new Set(requestsOf(project).map(({ id }) => id));
  let id = localTime(now);
  for (let count = 2; taken.has(id); count++) id = `${localTime(now)}-${count}`;
  const path = `${FOLDER}/${id}.md`;
  if (project.files.read(`${FOLDER}/.gitignore`) === undefined)
    changes.put({ path: `${FOLDER}/.gitignore`, text: "*\n" });
  changes.put({ path, text: text && `${text}\n` });
  return { id, title: titleOf(text), path, text };
}

export const requestNew = defineOperation({
  /** Without text, it is an empty file for an editor to fill. */
  input: () => z.strictObject({ text: z.nullable(someProse()) }),
  writes: always,
  run(context, { text }) {
    const changes = new Changes(context);
    const { id, path } = addRequest(changes, text ?? "");
    return succeed({ id, path }, changes.writes);
  },
});

export const requestDelete = defineOperation({
  input: () => z.strictObject({ id: z.string() }),
  writes: always,
  run({ project }, input) {
    const { id, path } = findRequest(project, input.id);
    return succeed({ id, path }, [{ path, text: null }]);
  },
});

export const requestList = defineOperation({
  input: () => z.strictObject({}),
  run: ({ project }) => succeed({ requests: requestsOf(project) }),
});

export const requestShow = defineOperation({
  input: () => z.strictObject({ id: z.string() }),
  run: ({ project }, { id }) => succeed(findRequest(project, id)),
});
