import { ASKED_OPTION } from "../command.ts";

/** The options that `mission resolve` and `knowledge resolve` share. */
export const RESOLVE_OPTIONS = [
  ["--keep <record>", "the ID of the record to keep"],
  ["--expected-version <version>", "refuse unless the fork still has this `version`, from `--json`"],
  ASKED_OPTION,
] as const;
