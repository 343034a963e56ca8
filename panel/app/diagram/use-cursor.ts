import { useEffect, useState } from "preact/hooks";
import { partsOf, type Diagram } from "../../../diagram-sprotty/diagram.ts";
import { useRoute } from "../route.ts";
import { onHostEvent } from "../transport.ts";

const MACHINE_FILE = /^\.trama\/(?:proposals\/(\w+)[^/]*\/)?model\/(?!actors\/)([^/]+)\/([^/]+)\.md$/;

/** In an editor, shows the Machine that is being edited and selects what the cursor is in. `onSelect` gets that part's ID. */
export function useCursor(diagram: Diagram | undefined, onSelect: (id: string | undefined) => void): void {
  const [, go] = useRoute();
  const [cursor, setCursor] = useState<{ level: string; line: number }>();
  useEffect(
    () =>
      onHostEvent((event) => {
        const [, proposal, feature, name] = (event.kind === "cursor" && MACHINE_FILE.exec(event.path)) || [];
        if (event.kind !== "cursor" || name === undefined) return;
        const level = name === "feature" ? feature! : name;
        go({ level, proposal });
        setCursor({ level, line: event.line });
      }),
    [],
  );
  useEffect(() => {
    if (!cursor || cursor.level !== diagram?.ref) return;
    const above = partsOf(diagram).filter(({ line }) => line !== null && line <= cursor.line);
    const part = above.sort((a, b) => a.line! - b.line!).at(-1);
    onSelect(part?.id);
    go({ selected: part?.ref ?? undefined });
  }, [cursor, diagram]);
  // Until the developer turns to the panel, the cursor may be in something that is not saved and drawn yet.
  useEffect(() => {
    const forget = (): void => setCursor(undefined);
    addEventListener("focus", forget);
    return () => removeEventListener("focus", forget);
  }, []);
}
