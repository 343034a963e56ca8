export const PERSPECTIVES = ["product_engineer", "fde", "mixed"] as const;
export type Perspective = (typeof PERSPECTIVES)[number];

export const PERSPECTIVE_HINTS: Readonly<Record<Perspective, readonly [name: string, hint: string]>> = {
  product_engineer: ["Product engineer", "shaping a product for many users; begins with DEFINE"],
  fde: ["Forward-deployed engineer", "solving one customer's problem, in their systems"],
  mixed: ["Mixed", "some of each"],
};

export const ACTIVITIES = [
  "product_framing",
  "discover",
  "define",
  "scope",
  "prototype",
  "implement",
  "validate",
  "launch",
  "learn",
] as const;
export const ACTORS = ["human", "agent", "tool"] as const;
export const EXECUTION_STATUSES = ["in_progress", "completed", "blocked", "failed", "cancelled"] as const;
export const RESULTS = ["met", "not_met", "unverified"] as const;
export const READINESS = ["preparing", "needs_review", "ready", "blocked"] as const;
export const LINK_TYPES = ["knowledge", "capability", "proposal", "request"] as const;
export const STEPS = [
  "objective_context",
  "business_discovery",
  "requirements",
  "knowledge_synthesis",
  "product_brief",
] as const;
export type StepName = (typeof STEPS)[number];

/** The checks that Trama runs itself. Nobody else gives a verdict in their name. */
export const OWN_MECHANISM = /^mechanism ?: ?(?:trama[ -])?(verify|trace)$/i;
