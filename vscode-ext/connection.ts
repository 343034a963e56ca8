import { fork, type ChildProcess } from "node:child_process";
import {
  EventEmitter,
  TerminalLocation,
  ThemeIcon,
  window,
  workspace,
  type Disposable,
  type ExtensionContext,
} from "vscode";
import type {
  Answer,
  Failure,
  FromEditor,
  Input,
  OperationName,
  Result,
  ToEditor,
} from "../panel/protocol.ts";
import { OVERRIDES } from "../workflow/settings.ts";
import { sendToChat } from "./chat.ts";
import { editorSettings } from "./editor-settings.ts";

export const terminalName = (job: string): string => `Trama ${job}`;

const LOST: Answer = {
  error: { code: "offline", message: "Trama's helper process has ended.", hint: "Try again." },
};

/** The editor's end of one project's helper process, which is started again if it dies. */
export class Connection implements Disposable {
  private readonly context: ExtensionContext;
  readonly root: string;
  private readonly shim: string;

  private child: ChildProcess | undefined;
  private readonly waiting = new Map<number, (answer: Answer) => void>();
  private lastId = 0;
  private hasPanel = false;
  private readonly messages = new EventEmitter<ToEditor>();
  readonly onMessage = this.messages.event;

  constructor(context: ExtensionContext, root: string, shim: string) {
    this.context = context;
    this.root = root;
    this.shim = shim;
    this.update();
  }

  call<Name extends OperationName>(name: Name, input: Input<Name>) {
    return new Promise<Answer>((resolve) => {
      this.waiting.set(++this.lastId, resolve);
      this.send({ kind: "call", id: this.lastId, name, input });
    }) as Promise<{ result?: Result<Name>; error?: Failure }>;
  }

  update(hasPanel = this.hasPanel): void {
    this.hasPanel = hasPanel;
    this.send({
      kind: "state",
      hasPanel,
      isTrusted: workspace.isTrusted,
      settings: editorSettings(this.root),
    });
  }

  private send(message: FromEditor): void {
    if (!this.child) {
      this.child = fork(this.context.asAbsolutePath("dist/editor-host.cjs"), [this.root], {
        execArgv: [],
        env: { ...process.env, ELECTRON_RUN_AS_NODE: "1", TRAMA_AGENT: "" },
      })
        .on("message", (received: ToEditor) => this.receive(received))
        .on("error", () => undefined)
        .on("exit", () => {
          this.child = undefined;
          for (const id of this.waiting.keys()) this.receive({ kind: "answer", id, ...LOST });
        });
      if (message.kind !== "state") this.update();
    }
    this.child.send(message);
  }

  private receive(message: ToEditor): void {
    if (message.kind === "answer") {
      this.waiting.get(message.id)?.(message);
      this.waiting.delete(message.id);
    } else if (message.kind === "terminal") this.openTerminal(message);
    else if (message.kind === "chat") void sendToChat(message, this);
    else this.messages.fire(message);
  }

  private openTerminal({ job, args, location }: Extract<ToEditor, { kind: "terminal" }>): void {
    const terminal = window.createTerminal({
      name: terminalName(job),
      iconPath: new ThemeIcon("hubot"),
      location: location === "editor" ? TerminalLocation.Editor : TerminalLocation.Panel,
      shellPath: this.shim,
      shellArgs: [...args, "--hold"],
      cwd: this.root,
      // Otherwise a workspace's `terminal.integrated.env` could choose the agent.
      strictEnv: true,
      env: { ...process.env, TRAMA_AGENT: "", [OVERRIDES]: editorSettings(this.root) },
    });
    terminal.show();
  }

  dispose(): void {
    if (this.child?.connected) this.child.disconnect();
    this.messages.dispose();
  }
}
