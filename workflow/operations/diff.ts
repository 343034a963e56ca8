import * as z from "zod/mini";
import { diffModels } from "../../compiler/diff/diff-models.ts";
import { defineOperation, succeed } from "../operation.ts";
import { readRevision } from "../read-revision.ts";
import { changeViews, warningChanges } from "../views/behaviour.ts";

export const diff = defineOperation({
  input: () => z.strictObject({ revision: z.string() }),
  run({ project }, { revision }) {
    const before = readRevision(project, revision).compilation;
    const difference = diffModels(before.model, project.model);
    return succeed({
      revision,
      changes: changeViews(difference),
      warnings: warningChanges(before, project.compilation, difference),
      valid: project.isValid,
    });
  },
});
