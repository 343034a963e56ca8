import { useState } from "preact/hooks";
import { Dialog } from "../dialog.tsx";
import { useAction, useSessionState } from "../hooks.ts";
import { Notice } from "../parts.tsx";
import { tellEditor } from "../transport.ts";
import { useLaunch } from "./launch-button.tsx";

function DesignDialog({
  text,
  setText,
  close,
}: {
  text: string;
  setText: (text: string) => void;
  close: () => void;
}) {
  const sending = useLaunch();
  const keeping = useAction();
  const done = (): void => {
    setText("");
    close();
  };
  const send = (): void => sending.launch({ kind: "design", text }, done);
  const isEmpty = text.trim() === "";
  const leave = (): void => (isEmpty ? done() : keeping.run("requestNew", { text }, done));
  return (
    <Dialog
      label="Design"
      onKeyDown={({ key, ctrlKey, metaKey }) => {
        if (key === "Escape") leave();
        if (key === "Enter" && (ctrlKey || metaKey) && !isEmpty) send();
      }}
    >
      <h2>What should change?</h2>
      <p class="hint">Your agent explores the map, asks what it cannot settle, and writes a Proposal.</p>
      <textarea
        aria-label="Design request"
        rows={8}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      <Notice error={sending.error ?? keeping.error} />
      <fieldset class="actions end" disabled={sending.isBusy || keeping.isBusy}>
        <button onClick={leave}>{isEmpty ? "Cancel" : "Keep for later"}</button>
        <button class="primary" disabled={isEmpty} onClick={send}>
          Send
        </button>
      </fieldset>
    </Dialog>
  );
}

/** An editor has a better place to write than a dialog. */
export function DesignButton() {
  const [isOpen, setOpen] = useState(false);
  const [text, setText] = useSessionState("design-request", "");
  return (
    <>
      <button class="primary" onClick={() => (tellEditor ? tellEditor({ kind: "design" }) : setOpen(true))}>
        Design…
      </button>
      {isOpen && <DesignDialog text={text} setText={setText} close={() => setOpen(false)} />}
    </>
  );
}
