import { createContext } from "preact";
import { useContext } from "preact/hooks";

export interface Route {
  readonly tab: "diagram" | "board" | "requirements" | "history" | "missions";
  /** The Feature or Machine that the diagram shows; none for the System. */
  readonly level?: string | undefined;
  /** The reference that is selected on it. */
  readonly selected?: string | undefined;
  /** The Proposal that the diagram and the Requirements are shown with. */
  readonly proposal?: string | undefined;
  /** The job whose conversation is shown at the side. */
  readonly job?: string | undefined;
  /** What went wrong after a card, beside which it would be shown, had gone. */
  readonly notice?: string | undefined;
  /** The references whose Requirements are shown; none for all. */
  readonly about?: readonly string[] | undefined;
}

export const RouteContext = createContext<readonly [Route, (change: Partial<Route>) => void]>([
  { tab: "diagram" },
  () => undefined,
]);

export const useRoute = () => useContext(RouteContext);

/** The route that shows an element, or the element of a Requirement section, on its diagram. */
export function routeTo(ref: string): Partial<Route> {
  const element = ref.replace(/^requirements\/[^#]*#?(?:General$)?|^system$|^specs(?:#.*)?$/, "");
  return { tab: "diagram", level: /^[^/.]+/.exec(element)?.[0], selected: element || undefined };
}
