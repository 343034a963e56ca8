import "./define-globals.ts";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "./definitions.ts";
import { referencePages } from "./reference-pages.ts";

for (const [path, text] of Object.entries(await referencePages()))
  writeFileSync(join(repository, path), text);
