import * as z from "zod/mini";
import { outputSchema } from "./define-steps.ts";
import type { StepName } from "./words.ts";

/** A chunk of its own, since only `define next` needs the generator. */
export const stepContract = (step: StepName): object => z.toJSONSchema(outputSchema(step), { io: "input" });
