import * as z from "zod/mini";
import { developerDecision } from "../caller.ts";
import type { Changes } from "../changes.ts";
import { hasCredentials } from "../discovery/secrets.ts";
import { line, optionalText, statement } from "../input-fields.ts";
import { refuse } from "../refusal.ts";
import { observeFile } from "./assessing.ts";
import { addRecord, type Mission } from "./records.ts";

/** The kinds of Evidence, of which an input gives one. */
export const evidenceFields = () => ({
  file: optionalText(),
  url: z.optional(line(2000)),
  attestation: z.optional(statement()),
});

type Given = { readonly [Field in "file" | "url" | "attestation" | "by" | "asked"]?: string | undefined };

export const kindsGiven = ({ file, url, attestation }: Given): number =>
  [file, url, attestation].filter((given) => given !== undefined).length;

/** The message never repeats it: it may be the secret. */
function checkedUrl(given: string): string {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:")
    return refuse("invalid-url", "An address has to begin with `http://` or `https://`.");
  return hasCredentials(url)
    ? refuse(
        "secret-evidence",
        "This address carries a credential.",
        "Give it without the user, the password or the token.",
      )
    : url.href;
}

export function addEvidence(changes: Changes, mission: Mission, execution: string, given: Given) {
  const { project, caller } = changes.context;
  const { attestation, by, asked } = given;
  if (kindsGiven(given) !== 1) refuse("invalid-input", "Give one of `--file`, `--url` and `--attestation`.");
  const record = attestation === undefined ? {} : developerDecision(caller, asked, "attest something");
  const file = given.file === undefined ? undefined : observeFile(project, given.file);
  const url = given.url === undefined ? undefined : checkedUrl(given.url);
  const title = (file?.path ?? url ?? attestation!).replace(/\s+/g, " ");
  return addRecord(changes, mission, "evidence", title, {
    execution,
    file: file?.path,
    hash: file?.hash,
    url,
    attestation,
    by,
    ...record,
  });
}
