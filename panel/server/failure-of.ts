import { Refusal } from "../../workflow/refusal.ts";
import type { Failure } from "../protocol.ts";

export const failureOf = (error: unknown): Failure =>
  error instanceof Refusal
    ? { code: error.code, message: error.message, hint: error.hint }
    : { code: "internal", message: String(error), hint: "This is a bug in Trama." };
