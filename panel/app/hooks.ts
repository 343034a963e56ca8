import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Failure, Input, OperationName, Result } from "../protocol.ts";
import { call, onHostEvent } from "./transport.ts";

export interface Query<Name extends OperationName> {
  /** The last result for this input, which stays while a later call fails. */
  readonly result?: Result<Name>;
  readonly error?: Failure;
}

/** An operation's result, kept up to date. Null for the input asks nothing. `everyMs` is for what depends on files outside `.trama/`. */
export function useQuery<Name extends OperationName>(
  name: Name,
  input: Input<Name> | null,
  everyMs?: number,
): Query<Name> {
  const key = JSON.stringify(input);
  const [state, setState] = useState<Query<Name> & { key?: string }>({});
  useEffect(() => {
    if (input === null) return undefined;
    let [isWanted, isBusy, isDue, last] = [true, false, false, ""];
    const load = async (): Promise<void> => {
      isDue = true;
      if (isBusy) return;
      isBusy = true;
      while (isDue && isWanted) {
        isDue = false;
        const answer = await call(name, input);
        const json = JSON.stringify([answer.result, answer.error]);
        if (json !== last)
          setState((old) =>
            isWanted
              ? {
                  key,
                  error: answer.error,
                  result: answer.result ?? (old.key === key ? old.result : undefined),
                }
              : old,
          );
        last = json;
      }
      isBusy = false;
    };
    void load();
    const stop = onHostEvent(({ kind }) => kind === "changed" && void load());
    const timer = everyMs === undefined ? undefined : setInterval(() => void load(), everyMs);
    return () => {
      clearInterval(timer);
      isWanted = false;
      stop();
    };
  }, [name, key]);
  return state.key === key ? state : {};
}

/** Runs operations for a button, and keeps the refusal to show beside it. */
export function useAction() {
  const [state, setState] = useState<{ isBusy: boolean; error?: Failure }>({ isBusy: false });
  const underWay = useRef("");
  const run = <Name extends OperationName>(
    name: Name,
    input: Input<Name>,
    then?: (result: Result<Name>) => void,
  ): void => {
    // A key that is pressed twice is quicker than a button is disabled.
    const key = JSON.stringify([name, input]);
    if (underWay.current === key) return;
    underWay.current = key;
    setState({ isBusy: true });
    void call(name, input).then(({ result, error }) => {
      underWay.current = "";
      setState({ isBusy: false, error });
      if (!error) then?.(result as Result<Name>);
    });
  };
  return { ...state, run };
}

/** State that outlives a reload of the page. */
export function useSessionState<Value>(key: string, first: Value) {
  const state = useState(() => (JSON.parse(sessionStorage.getItem(key) ?? "null") as Value | null) ?? first);
  const [value] = state;
  useLayoutEffect(() => sessionStorage.setItem(key, JSON.stringify(value)), [value]);
  return state;
}

/** What was asked about is not in the Model, or no longer. */
export const isGone = (error: Failure | undefined): boolean => error?.code.startsWith("unknown-") ?? false;
