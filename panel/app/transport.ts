import type {
  Answer,
  EditorWish,
  Failure,
  Input,
  OperationName,
  Result,
  ToApp,
  ToHost,
} from "../protocol.ts";

declare const acquireVsCodeApi:
  (() => { postMessage(message: ToHost): void; setState(state: object): void }) | undefined;

export type HostEvent = Exclude<ToApp, { kind: "answer" }>;

interface Transport {
  send(name: OperationName, input: unknown): Promise<Answer>;
  /** Only in an editor. */
  readonly tellEditor?: (wish: EditorWish) => void;
}

const listeners = new Set<(event: HostEvent) => void>();
const emit = (event: HostEvent): void => listeners.forEach((listener) => listener(event));

export function onHostEvent(listener: (event: HostEvent) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function editorTransport(api: ReturnType<NonNullable<typeof acquireVsCodeApi>>): Transport {
  const waiting = new Map<number, (answer: Answer) => void>();
  let lastId = 0;
  addEventListener("message", ({ data }: MessageEvent<ToApp>) => {
    if (data.kind === "remember") return api.setState({ root: data.root });
    if (data.kind !== "answer") return emit(data);
    waiting.get(data.id)?.(data);
    waiting.delete(data.id);
  });
  return {
    send: (name, input) =>
      new Promise((resolve) => {
        waiting.set(++lastId, resolve);
        api.postMessage({ kind: "call", id: lastId, name, input });
      }),
    tellEditor: (wish) => api.postMessage(wish),
  };
}

const RETRY_MS = 1500;
const OFFLINE: Answer = {
  error: { code: "offline", message: "The panel's server has stopped.", hint: "Run `trama open` again." },
};

function httpTransport(): Transport {
  const headers = { authorization: `Bearer ${location.hash.slice(1)}` };
  const follow = async (): Promise<void> => {
    const reader = (await fetch("/api/changes", { headers })).body!.getReader();
    while (!(await reader.read()).done) emit({ kind: "changed" });
  };
  const keepFollowing = (): void =>
    void follow()
      .catch(() => emit({ kind: "changed" }))
      .finally(() => setTimeout(keepFollowing, RETRY_MS));
  setTimeout(keepFollowing);
  return {
    send: (name, input) =>
      fetch(`/api/${name}`, { method: "POST", headers, body: JSON.stringify(input) })
        .then((response) => response.json() as Promise<Answer>)
        .catch(() => OFFLINE),
  };
}

const transport =
  typeof acquireVsCodeApi === "function" ? editorTransport(acquireVsCodeApi()) : httpTransport();

export const { tellEditor } = transport;

export const call = <Name extends OperationName>(name: Name, input: Input<Name>) =>
  transport.send(name, input) as Promise<{ result?: Result<Name>; error?: Failure }>;
