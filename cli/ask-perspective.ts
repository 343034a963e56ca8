import { select } from "@clack/prompts";
import { PERSPECTIVE_HINTS, PERSPECTIVES, type Perspective } from "../workflow/missions/words.ts";

/** Nothing when the user gives up. */
export async function askPerspective(suggested: Perspective | null): Promise<Perspective | undefined> {
  const chosen = await select({
    message: "From which perspective?",
    options: PERSPECTIVES.map((value) => ({
      value,
      label: PERSPECTIVE_HINTS[value][0],
      hint: PERSPECTIVE_HINTS[value][1],
    })),
    initialValue: suggested ?? undefined,
  });
  return typeof chosen === "symbol" ? undefined : chosen;
}
