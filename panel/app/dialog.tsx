import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isFieldFocused, isInputSuspended, suspendInput } from "./input-guard.ts";

/** These only leave the dialog or move the focus. */
const NAVIGATION_KEYS = new Set(["Escape", "Tab", "Shift"]);

/** A modal dialog that is open for as long as it is rendered. */
export function Dialog({
  label,
  page,
  onKeyDown,
  children,
}: {
  label: string;
  /** Whenever this changes, the focus returns to the start and input is briefly suspended. */
  page?: number;
  onKeyDown: (event: KeyboardEvent) => void;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  const content = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current!;
    const showModal = (): void => {
      element.open = false;
      element.showModal();
      if (page !== undefined) element.focus();
    };
    // In an editor's webview, `showModal` would take the focus from the text editor or the terminal.
    if (document.hasFocus()) showModal();
    else {
      element.open = true;
      addEventListener("focus", showModal, { once: true });
    }
    return () => {
      removeEventListener("focus", showModal);
      element.close();
    };
  }, []);
  useLayoutEffect(() => {
    if (page === undefined) return undefined;
    const suspendContent = (): void => suspendInput(content.current!);
    suspendContent();
    if (document.hasFocus()) dialog.current!.focus();
    // A page that was rendered in a hidden tab has not been seen yet.
    document.addEventListener("visibilitychange", suspendContent);
    return () => document.removeEventListener("visibilitychange", suspendContent);
  }, [page]);
  return (
    <dialog
      ref={dialog}
      aria-label={label}
      tabIndex={-1}
      onKeyDown={(event) => {
        // The browser would close it, and what was typed would be lost.
        if (event.key === "Escape") event.preventDefault();
        const isGuardedKey = !NAVIGATION_KEYS.has(event.key) && !isFieldFocused();
        if (isGuardedKey && isInputSuspended(content.current!)) {
          // Keys that follow without a pause were typed for something else too.
          suspendInput(content.current!);
          event.preventDefault();
        } else if (!event.repeat) onKeyDown(event);
      }}
    >
      <div ref={content} role="group">
        {children}
      </div>
    </dialog>
  );
}
