import { COMMENT_FILLER, isIndent, skipBlanks, skipBlanksBack } from "./blanks.ts";
import * as shapes from "./line-shapes.ts";
import { formatNearRule, isNearRule } from "./near-rules.ts";
import { neverTokens } from "./never-lexer.ts";
import type { RemarkAtOffset, RemarkKind } from "./remark.ts";
import { T } from "./parser.generated.ts";
import type { Token, TokenWriter } from "./token-writer.ts";

export type FileKind = "system" | "feature" | "actor" | "machine" | "requirement";

const HASH = "#".charCodeAt(0);
const DASH = "-".charCodeAt(0);
const STAR = "*".charCodeAt(0);

/** The heading that `line` was meant as; `undefined` if it is too deep, or valid but in the wrong section. */
function formatNearHeading(line: string): string | undefined {
  if (shapes.TOO_DEEP_HEADING.test(line)) return undefined;
  const name = line.replace(/^#+ */, "");
  if (shapes.NEAR_SECTION.test(line)) return `## ${name}`;
  const heading = shapes.NEAR_EVENT.test(line) ? `### ${name}` : line.replace(/^#+/, "$& ");
  return heading === line || line.includes(COMMENT_FILLER) ? undefined : heading;
}

/**
 * Decides what each line is, given the headings above it.
 * @internal
 */
export class LineLexer {
  private readonly text: string;
  private readonly kind: FileKind;
  /** The file is `system.md` or a `feature.md`. */
  private readonly isPage: boolean;
  private readonly out: TokenWriter;
  private readonly remarks: RemarkAtOffset[];

  private section: "preamble" | "head" | "states" | "events" | "other" = "preamble";
  /** The heading levels of the current State and its ancestors, outermost first. */
  private readonly levels: number[] = [];
  private continuesTransition = false;
  private hasEvent = false;
  readonly ruleTokens: Token[] = [];

  constructor(text: string, kind: FileKind, out: TokenWriter, remarks: RemarkAtOffset[]) {
    this.text = text;
    this.kind = kind;
    this.isPage = kind === "system" || kind === "feature";
    this.out = out;
    this.remarks = remarks;
  }

  blank(start: number, end: number): void {
    if (this.continuesTransition && (start === end || this.text.slice(start, end).trim() === ""))
      this.continuesTransition = false;
  }

  prose(start: number, end: number): void {
    this.continuesTransition &&= isIndent(this.text.charCodeAt(start));
    this.out.addProse(this.continuesTransition ? T.TRANSITION_PROSE : T.PROSE, start, end);
  }

  line(start: number, end: number): void {
    const { text } = this;
    let first = start;
    let code = text.charCodeAt(first);
    if ((code === DASH || code === STAR) && this.levels.length > 0 && this.transition(start, end)) return;
    while (isIndent(code)) code = text.charCodeAt(++first);
    // Most lines of prose begin with a letter, and nothing else does.
    if ((code | 32) >= 97 && (code | 32) <= 122 && !this.isPage) return this.prose(start, end);

    const mayBeHeading = code === HASH && first - start < (this.continuesTransition ? 2 : 4);
    if (mayBeHeading && text[start] !== "\t" && this.heading(first, end)) {
      this.continuesTransition = false;
      return;
    }

    const line = text.slice(first, end);
    const mayHoldRules = this.section === "head" && this.isPage;
    const rule = mayHoldRules && first === start ? neverTokens(text, start, this.out.line) : undefined;
    if (rule) for (const token of rule) this.ruleTokens.push(token);
    else if (this.kind !== "requirement" && isNearRule(line))
      this.remarks.push({
        kind: "ignored-rule",
        text: text.slice(start, end),
        offset: start,
        replacement: mayHoldRules ? formatNearRule(line) : undefined,
      });
    else if (first === start && shapes.CONFLICT_MARKER.test(line)) this.remark("conflict-marker", first, end);
    else if (code === HASH && this.isNearHeading(line))
      this.remarks.push({
        kind: "ignored-heading",
        text: line,
        offset: first,
        replacement: formatNearHeading(line),
      });
    this.prose(start, end);
  }

  /** Ends every open State whose level is deeper than `level`, but for the outermost of them. */
  closeStates(level: number, at: number): void {
    const { levels } = this;
    while (levels.length > 1 && (levels[levels.length - 2] ?? 0) >= level) {
      levels.pop();
      this.out.add(T.SUBSTATES_END, at, at);
    }
  }

  private isNearHeading(line: string): boolean {
    const { kind, section, hasEvent } = this;
    if (kind !== "machine" && kind !== "actor") return false;
    if (shapes.NEAR_SECTION.test(line)) return section !== "other";
    if (section === "states" && shapes.TOO_DEEP_HEADING.test(line)) return true;
    if (section === "states" || (section === "events" && hasEvent)) return shapes.NEAR_HEADING.test(line);
    return (
      (section === "events" || (section === "head" && kind === "actor")) &&
      (shapes.NEAR_HEADING.test(line) || shapes.NEAR_EVENT.test(line))
    );
  }

  private transition(start: number, end: number): boolean {
    const { text, out } = this;
    shapes.TRANSITION.lastIndex = start;
    const match = shapes.TRANSITION.exec(text);
    if (!match) return false;
    const { 1: bullet, 2: event, 3: arrow, 4: target } = match;
    this.continuesTransition = event !== undefined;
    if (event === undefined) {
      out.add(T.MALFORMED_TRANSITION, text.indexOf("`", start), end);
      return true;
    }
    const eventStart = start + bullet!.length;
    const proseStart = shapes.TRANSITION.lastIndex;
    out.addImage(T.EVENT_REFERENCE, eventStart, event);
    out.addImage(T.TARGET, eventStart + event.length + arrow!.length, target!);
    if (proseStart < end) out.add(T.TRANSITION_PROSE, proseStart, end);
    return true;
  }

  /** Returns false when the line is no heading, or one that is prose where it stands. */
  private heading(first: number, lineEnd: number): boolean {
    const { text, out, section } = this;
    let afterHashes = first;
    while (text.charCodeAt(afterHashes) === HASH) afterHashes++;
    const level = afterHashes - first;
    if (level > 6 || (afterHashes < lineEnd && !isIndent(text.charCodeAt(afterHashes)))) return false;
    const start = skipBlanks(text, afterHashes, lineEnd);
    const end = this.withoutClosingHashes(start, lineEnd);

    if (level === 1 && section === "preamble") {
      out.endPreamble();
      out.add(T.TITLE, start, end);
      this.section = "head";
    } else if (level === 1) {
      this.remark("extra-title", first, lineEnd);
      return false;
    } else if (level === 2) return this.openSection(first, start, end);
    else if (section === "states") this.openState(first, level, start, end);
    else if (section === "events" && level === 3) {
      out.add(T.EVENT_NAME, start, end);
      this.hasEvent = true;
    } else return false;
    return true;
  }

  private withoutClosingHashes(start: number, end: number): number {
    let before = end;
    while (before > start && this.text.charCodeAt(before - 1) === HASH) before--;
    const closes = before === start || isIndent(this.text.charCodeAt(before - 1));
    return closes ? skipBlanksBack(this.text, start, before) : end;
  }

  private openSection(first: number, start: number, end: number): boolean {
    const { kind, out } = this;
    if (this.isPage) return false;
    this.closeStates(0, first);
    this.levels.length = 0;
    const title = this.text.slice(start, end).toLowerCase();
    this.section = "other";
    if (kind === "requirement") {
      out.add(title === "general" ? T.GENERAL_HEADING : T.ELEMENT_REFERENCE, start, end);
    } else if (title === "events" || (title === "states" && kind === "machine")) {
      this.section = title;
      out.add(title === "events" ? T.EVENTS_HEADING : T.STATES_HEADING, start, end);
    } else out.add(T.UNKNOWN_HEADING, start, end);
    return true;
  }

  private openState(first: number, level: number, start: number, end: number): void {
    const { text, out, levels } = this;
    this.closeStates(level, first);
    const previous = levels.at(-1) ?? 2;
    if (level > previous + 1) this.remark("skipped-level", first, first + level);
    if (level <= previous) levels.pop();
    else if (levels.length > 0) out.add(T.SUBSTATES_START, first, first);
    levels.push(level);

    const parenthesis = text.slice(start, end).indexOf("(");
    if (parenthesis === -1) return out.add(T.STATE_NAME, start, end);
    out.add(T.STATE_NAME, start, skipBlanksBack(text, start, start + parenthesis));
    out.add(T.MARKER, start + parenthesis, end);
  }

  private remark(kind: RemarkKind, start: number, end: number): void {
    this.remarks.push({ kind, text: this.text.slice(start, end), offset: start });
  }
}
