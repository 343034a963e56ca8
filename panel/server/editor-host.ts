// The process that an editor's extension talks to, so that nothing is parsed on the editor's own thread.
// It ships as `dist/editor-host.cjs`, and takes the project's folder as its argument.
import { OVERRIDES } from "../../workflow/settings.ts";
import type { FromEditor, ToEditor } from "../protocol.ts";
import { Host } from "./host.ts";

const send = (message: ToEditor): unknown => process.connected && process.send?.(message);
let isTrusted = false;
let leave: (() => void) | undefined;

const host = new Host(process.argv[2]!, {
  get forbids() {
    return isTrusted ? undefined : "No agent is launched in a workspace that you have not trusted.";
  },
  terminal: (args, { id }, { terminalLocation }) =>
    void send({ kind: "terminal", job: id, args, location: terminalLocation }),
  chat: ({ id, model }, instruction) => void send({ kind: "chat", job: id, instruction, model }),
});
host.listen(() => send({ kind: "changed" }));

process.on("message", (message: FromEditor) => {
  if (message.kind === "call") {
    void host
      .call(message.name, message.input)
      .then((answer) => send({ kind: "answer", id: message.id, ...answer }));
    return;
  }
  ({ isTrusted } = message);
  process.env[OVERRIDES] = message.settings;
  leave?.();
  leave = message.hasPanel ? host.attend() : undefined;
});
process.on("disconnect", () => {
  leave?.();
  process.exit();
});
