import { existsSync } from "node:fs";
import { join } from "node:path";
import { repository } from "../../scripts/definitions.ts";

/** Folders written by the original Trama. They are not ours to ship, so tests use them where they are at hand. */
export const CORPUS = process.env.TRAMA_CORPUS ?? join(repository, "../shared/corpus");
export const hasCorpus = existsSync(CORPUS);
