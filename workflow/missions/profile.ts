import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod/mini";
import { fold } from "../../compiler/names.ts";
import { parseInput } from "../parse-input.ts";
import { readSettingsFile, userSettingsFile } from "../settings.ts";
import { PERSPECTIVES, type Perspective } from "./words.ts";

const choice = () => z.enum([...PERSPECTIVES, "auto"]);
const asking = () => z.enum(["always", "in-terminal"]);

/** It is the person's, so it lies beside their settings and not in a project. */
const profileFile = (): string => join(dirname(userSettingsFile()), "profile.json");

export const readProfile = () =>
  readSettingsFile(
    z.object({
      perspective: z._default(z.nullable(choice()), null),
      ask: z._default(asking(), "in-terminal"),
    }),
    profileFile(),
  );

export interface ProfileInput {
  readonly perspective?: Perspective | "auto" | undefined;
  readonly ask?: "always" | "in-terminal" | undefined;
}

export function setProfile(input: ProfileInput, { dryRun }: { readonly dryRun?: boolean | undefined } = {}) {
  const given = parseInput(
    z.strictObject({ perspective: z.optional(choice()), ask: z.optional(asking()) }),
    input,
  );
  const old = readProfile();
  const profile = { perspective: given.perspective ?? old.perspective, ask: given.ask ?? old.ask };
  if (!dryRun) {
    mkdirSync(dirname(profileFile()), { recursive: true });
    writeFileSync(profileFile(), `${JSON.stringify(profile, null, 2)}\n`);
  }
  return { ...profile, path: profileFile() };
}

const PHRASES = {
  product_engineer:
    /\b(?:mvp|new (?:product|feature)|our users|retention|conversion|onboarding|roadmap|novo produto|nova funcionalidade|nossos usuarios|retencao|conversao)\b/,
  fde: /\b(?:for (?:the|a|our) (?:customer|client)|(?:customer|client)'s|on[- ]?site|on[- ]prem\w*|pilot|forward[- ]deployed|(?:para o|do|no) cliente|piloto|implantacao)\b/,
};

/** What the saved profile, or with `auto` the goal's words, would have it be. */
export function suggestPerspective(goal: string): Perspective | null {
  const { perspective } = readProfile();
  if (perspective !== "auto") return perspective;
  const fitting = (["product_engineer", "fde"] as const).filter((each) => PHRASES[each].test(fold(goal)));
  return fitting.length > 1 ? "mixed" : (fitting[0] ?? null);
}
