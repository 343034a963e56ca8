import { isDeepStrictEqual } from "node:util";
import { isMap, isNode, isScalar, isSeq, parseDocument, stringify, type Document } from "yaml";
import type { Content, Written } from "../../compiler/document.ts";
import { readFrontMatter } from "../../compiler/front-matter.ts";
import { UNREADABLE } from "../../compiler/rules/unreadable-file.ts";
import { matchOutsideFences } from "../../language/headings.ts";
import { lineEndOf } from "../../language/line-endings.ts";
import { FILE_START, rangeAfter, type Range } from "../../language/range.ts";
import { describeIssue } from "../parse-input.ts";
import type { BrokenCard, CardKind, IgnoredField } from "./card.ts";
import { CARD_SCHEMAS, type CardFields } from "./card-schemas.ts";
import { getYaml, layoutOf } from "./card-text.ts";
import { createFieldLocator, toRange } from "./locate-field.ts";
import { findIntendedValue, findNearMisses } from "./near-misses.ts";

export type ReadCard =
  | {
      readonly title: string | null;
      readonly fields: CardFields[CardKind];
      readonly ignoredFields?: readonly IgnoredField[];
    }
  | ({ readonly fault: string } & Pick<BrokenCard, "line" | "range" | "suggestion">);

/** Values by key; `undefined` removes a key. */
export type FieldEdits = Readonly<Record<string, unknown>>;

const STYLE = { lineWidth: 0, flowCollectionPadding: false };

export function readCard(kind: CardKind, content: Content): ReadCard {
  if (typeof content !== "string") return { fault: UNREADABLE[content.reason][0], line: 1 };
  const { yaml, title } = layoutOf(content);
  const [conflict] = matchOutsideFences(content, /^<{7} /gm);
  if (conflict)
    return {
      fault: "A merge conflict is left in it.",
      line: content.slice(0, conflict.index).split("\n").length,
    };
  if (!yaml && /^---/m.test(content.slice(0, title?.start))) {
    return { fault: "Its front matter has to come first, between two lines of three dashes.", line: 1 };
  }
  // An empty or cut-off Proposal must not pass for an open one.
  if (!yaml && !title) return { fault: "It has neither front matter nor a title.", line: 1 };
  const front = readFrontMatter(getYaml(content, yaml));
  if ("fault" in front) {
    const line = content.slice(0, (yaml?.[0] ?? 0) + front.offset).split("\n").length;
    return { fault: `Its front matter is not valid YAML: ${front.fault}.`, line };
  }
  const { shape } = CARD_SCHEMAS[kind];
  const miscased = Object.keys(front.fields).find(
    (key) => Object.hasOwn(shape, key.toLowerCase()) && !Object.hasOwn(front.fields, key.toLowerCase()),
  );
  if (miscased) {
    const message = `\`${miscased}\` has to be written \`${miscased.toLowerCase()}\`.`;
    return createFieldError(message, createFieldLocator(content)([miscased], "key"), miscased.toLowerCase());
  }
  const parsed = CARD_SCHEMAS[kind].safeParse(front.fields, { reportInput: true });
  if (!parsed.success) {
    const issue = parsed.error.issues[0]!;
    return createFieldError(
      describeIssue(parsed.error),
      createFieldLocator(content)(issue.path, "value"),
      issue.code === "invalid_value" ? findIntendedValue(issue.input, issue.values.map(String)) : undefined,
    );
  }
  const ignoredFields = yaml
    ? locateNearMisses(kind, content, front.fields)
    : findUnfencedField(kind, content);
  return {
    title: title?.title.replaceAll("\u00a0", " ") ?? null,
    fields: parsed.data,
    ...(ignoredFields && { ignoredFields }),
  };
}

const createFieldError = (message: string, range: Range, suggestion: string | undefined): ReadCard => ({
  fault: message,
  line: range.line,
  range,
  suggestion,
});

function locateNearMisses(kind: CardKind, text: string, fields: FieldEdits): IgnoredField[] | undefined {
  const nearMisses = findNearMisses(kind, fields);
  if (nearMisses.length === 0) return undefined;
  const locateField = createFieldLocator(text);
  return nearMisses.map(({ key, part, ...details }) => ({ ...details, range: locateField([key], part) }));
}

/** For a card without front matter: the first line that starts with a known key. */
function findUnfencedField(kind: CardKind, text: string): IgnoredField[] | undefined {
  const keys = Object.keys(CARD_SCHEMAS[kind].shape).join("|");
  const [match] = matchOutsideFences(text, new RegExp(`^(?:${keys})(?= ?[:=])`, "gm"));
  return (
    match && [
      {
        message: `\`${match[0]}\` is outside front matter, so it has no effect.`,
        hint: "Put the fields at the start of the file, between two lines of three dashes.",
        range: toRange(text, match.index, match.index + match[0].length),
      },
    ]
  );
}

export const newCardText = (fields: FieldEdits, title: string, body: string): string =>
  `---\n${stringify(fields, STYLE)}---\n# ${title}\n${body.trim() && `\n${body.trim()}\n`}`;

/**
 * Changes some fields and no other byte, keeping the comments inside those fields too. Nothing when the
 * front matter is written so that one field cannot change alone.
 */
export function editFields(text: string, edits: FieldEdits): string | undefined {
  const [start, end] = layoutOf(text).yaml ?? [0, 0];
  const lineEnd = lineEndOf(text) === "\r\n" ? "\r\n" : "\n";
  let yaml = getYaml(text, [start, end]);
  for (const [key, value] of Object.entries(edits)) {
    const edited = editField(yaml, key, value, lineEnd);
    if (edited === undefined || !isDeepStrictEqual(otherFields(yaml, key), otherFields(edited, key)))
      return undefined;
    yaml = edited;
  }
  return end === 0
    ? `---${lineEnd}${yaml}---${lineEnd}${text}`
    : text.slice(0, start) + yaml + text.slice(end);
}

function otherFields(yaml: string, key: string): unknown {
  const front = readFrontMatter(yaml);
  return "fields" in front && { ...front.fields, [key]: null };
}

function editField(yaml: string, key: string, value: unknown, lineEnd: string): string | undefined {
  const { contents } = parseDocument(yaml);
  if (isMap(contents) && contents.flow) return undefined;
  const pair = isMap(contents)
    ? contents.items.find((item) => isScalar(item.key) && item.key.value === key)
    : undefined;
  if (!pair)
    return value === undefined ? yaml : yaml + stringify({ [key]: value }, STYLE).replaceAll("\n", lineEnd);

  const start = pair.key.range[0];
  const valueEnd = Math.max(pair.value?.range[1] ?? 0, pair.key.range[1]);
  const end = yaml.indexOf("\n", valueEnd - 1) + 1 || yaml.length;
  if (value === undefined) return yaml.slice(0, start) + yaml.slice(end);
  const field = parseDocument(yaml.slice(start, end));
  if (field.errors.length > 0) return undefined;
  field.set(key, reuse(field, field.get(key, true), value));
  return yaml.slice(0, start) + field.toString(STYLE).replaceAll("\n", lineEnd) + yaml.slice(end);
}

/** A node for `value` that keeps as much of the old node, and so of its comments, as still holds. */
function reuse(document: Document, old: unknown, value: unknown): unknown {
  if (isSeq(old) && old.items.length > 0 && Array.isArray(value)) {
    old.items = value.map((item: unknown, index) => reuse(document, old.items[index], item));
    return old;
  }
  if (
    isMap(old) &&
    old.items.length > 0 &&
    typeof value === "object" &&
    value !== null &&
    !Array.isArray(value)
  ) {
    old.items = old.items.filter(({ key }) => Object.hasOwn(value, String(key)));
    for (const [key, inner] of Object.entries(value))
      old.set(key, reuse(document, old.get(key, true), inner));
    return old;
  }
  if (isScalar(old) && old.value === value) return old;
  const node = document.createNode(value);
  return isNode(old) ? Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore }) : node;
}

/** Where each of a card's `refs` is written, if it is written as it reads. */
export function placeRefs(text: string): Written[] {
  const [start = 0, end = 0] = layoutOf(text).yaml ?? [];
  const refs = parseDocument(getYaml(text, [start, end]), { schema: "failsafe", uniqueKeys: false }).get(
    "refs",
    true,
  );
  let [range, offset] = [FILE_START, 0];
  return (isSeq(refs) ? refs.items : [refs]).flatMap((item) => {
    if (!isScalar(item) || !item.range || typeof item.value !== "string") return [];
    const inside = text.slice(start + item.range[0], start + item.range[1]).indexOf(item.value);
    if (inside === -1) return [];
    range = rangeAfter(
      range,
      text.slice(offset, (offset = start + item.range[0] + inside)),
      item.value.length,
    );
    return { text: item.value, range };
  });
}
