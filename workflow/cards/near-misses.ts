import { distance } from "fastest-levenshtein";
import { code, codeList } from "../../compiler/wording.ts";
import type { CardKind } from "./card.ts";
import { flag, instant, texts, whole } from "./card-fields.ts";
import { CARD_KINDS } from "./card-kinds.ts";
import { CARD_SCHEMAS } from "./card-schemas.ts";

/** A front matter entry that parses, but that Trama does not read as its author meant. */
export interface NearMiss {
  /** The key as it is written. */
  readonly key: string;
  readonly part: "key" | "value";
  /** The known key that was probably meant. */
  readonly expectedKey?: string;
  readonly message: string;
  readonly hint: string;
  /** A replacement for `part`. */
  readonly suggestion?: string | undefined;
}

type Fields = Readonly<Record<string, unknown>>;
/** By known name, a pattern for its normalized synonyms. */
type Synonyms = Readonly<Record<string, RegExp>>;

const MAX_NEAR_MISS_COUNT = 20;
const MIN_TYPO_LENGTH = 4;
const MIN_DOUBLE_TYPO_LENGTH = 8;

const DEPENDENCY_KEY = /^(?:requires?|depends?(?:on)?|dependenc(?:y|ies)|deps|blocked(?:by)?|after|needs)$/;
const REFERENCE_KEY = /^(?:references?|elements?)$/;

const KEY_SYNONYMS: Partial<Record<CardKind, Synonyms>> = {
  task: { column: /^(?:status|state|stage|col|done|completed?|closed|draft)$/, refs: REFERENCE_KEY },
  drift: { status: /^(?:state|column|resolved|closed)$/, refs: REFERENCE_KEY, critical: /^severity$/ },
  proposal: { status: /^(?:state|column|draft|approved|rejected)$/, requires: DEPENDENCY_KEY },
  mission: { status: /^(?:state|closed)$/ },
  criterion: { refs: REFERENCE_KEY, optional: /^required$/ },
};

const VALUE_SYNONYMS: Synonyms = {
  todo: /^(?:open|new|backlog|pending)$/,
  doing: /^(?:inprogress|started|wip|active)$/,
  done: /^(?:completed?|finished|closed)$/,
  resolved: /^(?:closed|done|fixed)$/,
  false: /^(?:off|n)$/,
  true: /^(?:on|y)$/,
};

/** Fields whose schema accepts any text, because the original Trama writes further values. */
const OPEN_ENUMS: Partial<Record<CardKind, Readonly<Record<string, readonly string[]>>>> = {
  proposal: { kind: ["change", "import", "resolution"] },
  drift: { resolution: ["fix-code", "proposal", "dismissed"] },
};

const normalizeWord = (word: string): string => word.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const sortLetters = (word: string): string => word.split("").sort().join("");

/** For normalized words. Two edits that only reorder letters count as one typo. */
function isTypo(actual: string, expected: string): boolean {
  if (expected.length < MIN_TYPO_LENGTH || Math.abs(actual.length - expected.length) > 2) return false;
  const editCount = distance(actual, expected);
  if (editCount !== 2) return editCount < 2;
  return expected.length >= MIN_DOUBLE_TYPO_LENGTH || sortLetters(actual) === sortLetters(expected);
}

function findIntendedWord(word: string, candidates: readonly string[], synonyms: Synonyms = {}) {
  const normalized = normalizeWord(word);
  return (
    candidates.find((candidate) => normalizeWord(candidate) === normalized) ??
    candidates.find((candidate) => synonyms[candidate]?.test(normalized)) ??
    candidates.find((candidate) => isTypo(normalized, normalizeWord(candidate)))
  );
}

/** The one of `allowedValues` that `value` is a misspelling or a synonym of. */
export const findIntendedValue = (value: unknown, allowedValues: readonly string[]): string | undefined =>
  typeof value === "string" ? findIntendedWord(value, allowedValues, VALUE_SYNONYMS) : undefined;

function checkUnknownKey(kind: CardKind, key: string, fields: Fields): NearMiss | undefined {
  const message = `${code(key)} is not a field of this ${CARD_KINDS[kind].noun}, so it has no effect.`;
  if (kind === "task" && DEPENDENCY_KEY.test(normalizeWord(key))) {
    const hint = "Remove it. Tasks run oldest first, and those with overlapping `refs` run one at a time.";
    return { key, part: "key", message, hint };
  }
  const shape: Fields = CARD_SCHEMAS[kind].shape;
  const expectedKey = findIntendedWord(key, Object.keys(shape), KEY_SYNONYMS[kind]);
  if (expectedKey === undefined) return undefined;
  // Renaming must not repeat a key, nor change the meaning of a boolean such as `required: true`.
  const isSynonym = KEY_SYNONYMS[kind]?.[expectedKey]?.test(normalizeWord(key));
  const canRename =
    !Object.hasOwn(fields, expectedKey) &&
    !(isSynonym && (typeof fields[key] === "boolean" || shape[expectedKey] === flag));
  return {
    key,
    part: "key",
    expectedKey,
    message,
    hint: canRename ? `Did you mean ${code(expectedKey)}?` : `Set ${code(expectedKey)}, and remove this key.`,
    suggestion: canRename ? expectedKey : undefined,
  };
}

function checkValue(kind: CardKind, key: string, schema: unknown, value: string): NearMiss | undefined {
  const createNearMiss = (expectation: string, suggestion?: string): NearMiss => ({
    key,
    part: "value",
    expectedKey: key,
    message: `The value of ${code(key)} is not ${expectation}.`,
    hint: suggestion === undefined ? "Correct the value." : `Did you mean ${code(suggestion)}?`,
    suggestion,
  });
  if (schema === flag && !/^(?:true|false|yes|no|0|1)$/i.test(value))
    return createNearMiss("`true` or `false`", findIntendedValue(value, ["true", "false"]));
  if (schema === whole && !/^\d+$/.test(value)) return createNearMiss("an integer");
  if (schema === instant && Number.isNaN(Date.parse(value))) return createNearMiss("an ISO 8601 date");
  if (schema === texts && /^(?:refs|origin|requires|tasks)$/.test(key) && /^-|[,;]/.test(value)) {
    const items = value.split(/[,;]|(?:^|\s)-/).map((item) => item.trim());
    return createNearMiss("a YAML list", `[${items.filter(Boolean).join(", ")}]`);
  }
  const allowedValues = OPEN_ENUMS[kind]?.[key];
  if (!allowedValues || allowedValues.includes(value)) return undefined;
  const intendedValue = findIntendedValue(value, allowedValues);
  return intendedValue === undefined
    ? undefined
    : createNearMiss(codeList(allowedValues, "or"), intendedValue);
}

/** Keys that resemble no known key are the user's own, and are not reported. */
export function findNearMisses(kind: CardKind, fields: Fields): NearMiss[] {
  const shape: Fields = CARD_SCHEMAS[kind].shape;
  return Object.entries(fields)
    .flatMap(([key, value]) => {
      if (!Object.hasOwn(shape, key)) return checkUnknownKey(kind, key, fields) ?? [];
      return typeof value === "string" && value !== ""
        ? (checkValue(kind, key, shape[key], value) ?? [])
        : [];
    })
    .slice(0, MAX_NEAR_MISS_COUNT);
}
