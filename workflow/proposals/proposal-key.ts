import { shortPath } from "../../compiler/role.ts";

// A Proposal names each file by a key: its path relative to `model/`, or one that starts with
// `requirements/`, or `specs.yaml`.

/** No part of a key may climb, hide or name a drive. */
export const isProposalKey = (key: string): boolean =>
  key.split("/").every((part) => /^[^.\\:\p{Cc}][^\\:\p{Cc}]*$/u.test(part));

/** Below `.trama/`, and likewise below the Proposal's folder. */
export const pathOfKey = (key: string): string =>
  key === "specs.yaml" || key.startsWith("requirements/") ? key : `model/${key}`;

export const keyOfPath = shortPath;
