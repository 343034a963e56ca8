import {
  CompletionItemKind,
  InsertTextFormat,
  MarkupKind,
  type CompletionItem,
  type CompletionList,
  type Position,
} from "vscode-languageserver";
import { fold } from "../../compiler/names.ts";
import { allRules } from "../../compiler/rules/index.ts";
import { evenBlanks } from "../../language/blanks.ts";
import { isInLiteral } from "../../language/find-literals.ts";
import { layoutOf } from "../../workflow/cards/card-text.ts";
import { safeProse } from "../hover.ts";
import type { OpenFile } from "../open-file.ts";
import { offerOfNames, type Choice, type Cursor, type Offer } from "./cursor.ts";
import { headingOffer, sectionAt } from "./heading-offers.ts";
import { referenceChoices, stateChoices } from "./reference-offer.ts";
import { snippetsFor } from "./snippets.ts";
import { transitionOffer } from "./transition-offers.ts";

export const TRIGGER_CHARACTERS = ["`", ".", " ", "(", "/", "#", ">"];

/** The editor asks again as more is typed. */
const MOST_ITEMS = 100;
/** Describing a choice may mean opening its file. */
const MOST_DESCRIBED = 20;

function cardOffer({ file, line, before, after }: Cursor): Offer | undefined {
  const { lines, model } = file;
  let keyLine = line;
  while (keyLine > 1 && !/^[\w-]/.test(lines.at(keyLine).replace(/^- .*|^-$/, ""))) keyLine--;
  const frontMatterLines = lines.text.slice(0, layoutOf(lines.text).yaml?.[1] ?? 0).split("\n").length;
  const typed = (keyLine === line ? /^refs: *(?:\[(?:.*, *)?)?["']?([^[,"']*)$/ : /^ *- +["']?(.*)$/).exec(
    before,
  )?.[1];
  if (typed === undefined || line >= frontMatterLines || !lines.at(keyLine).startsWith("refs:"))
    return undefined;
  return offerOfNames(typed, after, referenceChoices(model, typed, true));
}

function offerAt(cursor: Cursor): Offer | undefined {
  const { file, line, before, after, isAsked } = cursor;
  const { document, lines } = file;
  if (!document) return file.hasRefs ? cardOffer(cursor) : undefined;

  const kind = /<!--\s*trama-ignore +(?:[\w-]+, *)*([\w-]*)$/.exec(before)?.[1];
  if (kind !== undefined) {
    const kinds = allRules.filter(({ severity }) => severity === "warning");
    return offerOfNames(
      kind,
      after,
      kinds.map(({ code, summary }) => ({
        label: code,
        kind: CompletionItemKind.Constant,
        detail: summary,
      })),
    );
  }
  if (isInLiteral(lines.text, lines.offsetOf(line, before.length + 1))) return undefined;
  if (/^[\w-]*$/.test(before) && !before.startsWith("-") && after.trim() === "") {
    return isAsked
      ? { typed: before, choices: snippetsFor(document, line, lines.text.trim() === before) }
      : undefined;
  }
  if (document.kind === "page") {
    const typed = /^[-*] +never (?:[^`]*`[^`]*`)*[^`:]*`([^`]*)$/i.exec(before)?.[1];
    return typed === undefined ? undefined : offerOfNames(typed, after, stateChoices(file.model, typed));
  }
  if (document.kind === "requirement") {
    const typed = /^## +(.*)$/.exec(before)?.[1];
    const general: Choice = {
      label: "General",
      kind: CompletionItemKind.Keyword,
      detail: "applies everywhere",
    };
    return typed === undefined || document.role.kind === "area"
      ? undefined
      : offerOfNames(typed, after, [general, ...referenceChoices(file.model, typed, false)]);
  }
  return (
    headingOffer(cursor, document) ??
    (document.kind === "machine" && sectionAt(document, line) === "states"
      ? transitionOffer(cursor, document)
      : undefined)
  );
}

/** As editors match: the typed letters in order, with anything between them. */
function isLike(typed: string, text: string): boolean {
  let at = 0;
  for (const letter of typed) if ((at = text.indexOf(letter, at) + 1) === 0) return false;
  return true;
}

export function complete(
  file: OpenFile,
  position: Position,
  isAsked: boolean,
  canReopen: boolean,
): CompletionList {
  const text = evenBlanks(file.lines.at(position.line + 1));
  const offer = offerAt({
    file,
    line: position.line + 1,
    before: text.slice(0, position.character),
    after: text.slice(position.character),
    isAsked,
  });
  if (!offer) return { isIncomplete: false, items: [] };

  const typed = /[^ -~]/.test(offer.typed) ? fold(offer.typed) : offer.typed.toLowerCase();
  const starting: Choice[] = [];
  const others: Choice[] = [];
  for (const choice of offer.choices) {
    const name = choice.filterText ?? choice.label;
    const key = /[^ -~]/.test(name) ? fold(name) : name.toLowerCase();
    if (key.startsWith(typed) || key.includes(`.${typed}`)) starting.push(choice);
    else if (others.length <= MOST_ITEMS && isLike(typed, key)) others.push(choice);
    if (starting.length > MOST_ITEMS) break;
  }
  const range = {
    start: { line: position.line, character: position.character - offer.typed.length },
    end: { line: position.line, character: position.character + (offer.replacesAfter ?? 0) },
  };
  const choices = [...starting, ...others];
  const items = choices
    .slice(0, MOST_ITEMS)
    .map(
      (
        { label, kind, detail, filterText, text: newText = label, isSnippet, leadsOn, describe },
        index,
      ): CompletionItem => {
        const description = index < MOST_DESCRIBED ? describe?.() : undefined;
        return {
          label,
          kind,
          detail,
          filterText,
          sortText: String(index).padStart(3, "0"),
          textEdit: { range, newText: file.lines.withOwnEndings(newText) },
          insertTextFormat: isSnippet ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
          ...(description && {
            documentation: {
              kind: MarkupKind.Markdown,
              value: kind === CompletionItemKind.Snippet ? description : safeProse(description),
            },
          }),
          ...(leadsOn && canReopen && { command: { title: "", command: "editor.action.triggerSuggest" } }),
        };
      },
    );
  // The choices were narrowed by what is typed, so taking a letter back can widen them.
  return { isIncomplete: choices.length > MOST_ITEMS || typed !== "", items };
}
