// Keeps a click or a key press from landing on something that the user has not had time to see.

/** The default double-click interval of Windows and macOS. */
const SUSPEND_MS = 500;

/** The buttons that may decide, delete or launch something. Links and the tabs only navigate. */
const GUARDED_BUTTONS = ":is(fieldset, .card, .board) button:not(.link), button.danger";

interface Appearance {
  readonly box: DOMRect;
  /** The button's label, and the `data-version` of what it decides. */
  readonly identity: string;
}

const appearances = new WeakMap<Element, Appearance>();
const resumeTimers = new WeakMap<Element, ReturnType<typeof setTimeout>>();

export const isInputSuspended = (element: Element): boolean => resumeTimers.has(element);

/** Sets `aria-disabled` on `element` until `SUSPEND_MS` after the last call. The style sheet then blocks the pointer. */
export function suspendInput(element: Element): void {
  clearTimeout(resumeTimers.get(element));
  element.setAttribute("aria-disabled", "true");
  resumeTimers.set(
    element,
    setTimeout(() => {
      resumeTimers.delete(element);
      element.removeAttribute("aria-disabled");
    }, SUSPEND_MS),
  );
}

const measureButtons = (): (readonly [Element, Appearance])[] =>
  Array.from(document.querySelectorAll(GUARDED_BUTTONS), (button) => [
    button,
    {
      box: button.getBoundingClientRect(),
      identity: `${button.textContent}\n${button.closest<HTMLElement>("[data-version]")?.dataset.version ?? ""}`,
    },
  ]);

/** A shift of a few pixels leaves the same button under the pointer. */
const isSameAppearance = (before: Appearance, after: Appearance): boolean =>
  before.identity === after.identity &&
  Math.hypot(before.box.x - after.box.x, before.box.y - after.box.y) <= before.box.height / 2;

function suspendChangedButtons(): void {
  for (const [button, appearance] of measureButtons()) {
    const previous = appearances.get(button);
    if (previous && isSameAppearance(previous, appearance)) continue;
    appearances.set(button, appearance);
    suspendInput(button);
  }
}

/** Scrolling and resizing are the user's own doing, so they only update the recorded positions. */
function recordPositions(): void {
  for (const [button, { box }] of measureButtons()) {
    const previous = appearances.get(button);
    if (previous) appearances.set(button, { ...previous, box });
  }
}

function cancelEvent(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/** Suspends each guarded button whenever it appears, moves or changes its identity, and ignores key repeat on it. */
export function installInputGuard(): void {
  new MutationObserver((records) => {
    // Panning the diagram mutates its SVG on each frame, and moves no button.
    if (records.some(({ target }) => !(target instanceof SVGElement))) suspendChangedButtons();
  }).observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["class", "data-version", "hidden", "open"],
  });
  addEventListener("scroll", recordPositions, { capture: true, passive: true });
  addEventListener("resize", recordPositions);
  addEventListener(
    "click",
    (event) => {
      const button = (event.target as Element).closest("button");
      // Enter in a form's field clicks its submit button, wherever that is.
      const isImplicitSubmit =
        document.activeElement instanceof HTMLInputElement && document.activeElement.form === button?.form;
      if (button && isInputSuspended(button) && !(button.form && isImplicitSubmit)) cancelEvent(event);
    },
    { capture: true },
  );
  addEventListener(
    "keydown",
    (event) => {
      const isActivation = event.key === "Enter" || event.key === " ";
      if (event.repeat && isActivation && (event.target as Element).matches(GUARDED_BUTTONS))
        cancelEvent(event);
    },
    { capture: true },
  );
}

/** Whether the focus is in a control that takes typed text. */
export const isFieldFocused = (): boolean =>
  document.activeElement?.matches("textarea, select, input:not([type=radio], [type=checkbox])") ?? false;
