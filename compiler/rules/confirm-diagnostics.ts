import type { Diagnostic } from "../diagnostic.ts";
import type { Model } from "../model.ts";
import { isEventName, splitEvent } from "../names.ts";
import { resolve } from "../resolve.ts";

/** Writes `reference` for the ownerless Event `name` in the Transition that `diagnostic` proposes. */
function qualifyEvent(diagnostic: Diagnostic, name: string, reference: string): Diagnostic {
  const qualify = (text: string): string => text.replace(`- \`${name}\` →`, () => `- \`${reference}\` →`);
  const { hint, suggestion, fix } = diagnostic;
  return {
    ...diagnostic,
    hint: qualify(hint),
    suggestion: suggestion && qualify(suggestion),
    fix: fix && {
      title: qualify(fix.title),
      edits: fix.edits.map(({ range, text }) => ({ range, text: qualify(text) })),
    },
  };
}

/**
 * Lists the diagnostics of all outlines. An outline depends on one file only, so a diagnostic that holds only
 * if another file declares something is confirmed or dropped here.
 */
export function listConfirmedDiagnostics(model: Model): Diagnostic[] {
  const confirmed: Diagnostic[] = [];
  let eventsByName: Map<string, string[]> | undefined;
  for (const { outline } of model.sources) {
    for (const diagnostic of outline.diagnostics) {
      const reference = diagnostic.requiredReference;
      if (reference === undefined) confirmed.push(diagnostic);
      else if (diagnostic.code === "ignored-transition" && isEventName(reference)) {
        eventsByName ??= Map.groupBy(model.events.keys(), (event) => splitEvent(event)[1]);
        const events = eventsByName.get(reference);
        // With several owners the fix stays ownerless, and `unknown-event` then asks for one.
        if (events)
          confirmed.push(events.length > 1 ? diagnostic : qualifyEvent(diagnostic, reference, events[0]!));
      } else if (resolve(model, reference).kind !== "unresolved") confirmed.push(diagnostic);
    }
  }
  return confirmed;
}
