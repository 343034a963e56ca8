// Cheap tests that ordinary text fails, so that it skips the near-miss checks. They run on all prose, where one
// regular expression with alternatives takes several times as long as these.

/** Does not match a capitalized word, nor "A" before a word. */
const UPPER_CASE_NAME = /[A-Z](?! ?[a-z])/;

export const mayHaveEventOrArrow = (prose: string): boolean =>
  UPPER_CASE_NAME.test(prose) || prose.includes("→") || prose.includes(">");

export const mayHaveEmitVerb = (prose: string): boolean => prose.includes("mit");

export const MAY_HAVE_HEADING = /^ {0,3}(?:##|\*\*|--|==)/m;

export const mayHaveMarker = (stateKey: string): boolean =>
  stateKey.includes("initial") || stateKey.includes("final");
