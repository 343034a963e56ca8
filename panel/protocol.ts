import type { InputOf, ResultOf } from "../workflow/operation.ts";
import type * as operations from "../workflow/operations/index.ts";
import type { actionsFor } from "./server/actions.ts";

// What passes between the app and its host, over HTTP in a browser and as messages in an editor.

type Operations = typeof operations;
type Actions = ReturnType<typeof actionsFor>;
export type OperationName = keyof Operations | keyof Actions;
export type Input<Name extends OperationName> = Name extends keyof Actions
  ? Parameters<Actions[Name]>[0]
  : InputOf<Operations[Name & keyof Operations]>;
export type Result<Name extends OperationName> = Name extends keyof Actions
  ? Awaited<ReturnType<Actions[Name]>>
  : ResultOf<Operations[Name & keyof Operations]>;

export interface Failure {
  readonly code: string;
  readonly message: string;
  readonly hint?: string | undefined;
}

export type Answer = { readonly result: unknown } | { readonly error: Failure };

export interface Place {
  /** In the project. */
  readonly path: string;
  readonly line: number;
}

/** Where an editor's command takes the panel, on the Board. */
export interface Destination {
  /** The job whose conversation is shown. */
  readonly job: string | undefined;
}

interface Call {
  readonly kind: "call";
  readonly id: number;
  readonly name: OperationName;
  readonly input: unknown;
}

type FromProject = ({ readonly kind: "answer"; readonly id: number } & Answer) | { readonly kind: "changed" };

/** What the app can ask only of an editor. */
export type EditorWish =
  | ({ readonly kind: "open" } & Place)
  | { readonly kind: "design" }
  | { readonly kind: "show-terminal"; readonly job: string };

export type ToHost = Call | EditorWish;

export type ToApp =
  | FromProject
  | ({ readonly kind: "cursor" } & Place)
  | ({ readonly kind: "go" } & Destination)
  /** For the editor to know, after a reload, whose panel this was. */
  | { readonly kind: "remember"; readonly root: string };

// Between an editor's extension and its helper process.

export type FromEditor =
  | Call
  | {
      readonly kind: "state";
      readonly hasPanel: boolean;
      readonly isTrusted: boolean;
      readonly settings: string;
    };

export type ToEditor =
  | FromProject
  | {
      readonly kind: "terminal";
      readonly job: string;
      readonly args: string[];
      readonly location: "panel" | "editor";
    }
  | { readonly kind: "chat"; readonly job: string; readonly instruction: string; readonly model: string };

/** The page around the app. `policy` is its Content Security Policy, where no header can carry it. */
export const pageOf = (assets: string, policy = ""): string => `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">${policy && `<meta http-equiv="Content-Security-Policy" content="${policy}">`}
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Trama</title>
    <link rel="icon" href="data:,">
    <link rel="stylesheet" href="${assets}/app.css">
    <script defer src="${assets}/app.js" data-assets="${assets}"></script>
  </head>
  <body></body>
</html>
`;

export const policyFor = (source: string): string =>
  `default-src 'none'; script-src ${source}; style-src ${source}; connect-src ${source}; img-src data:; worker-src blob:; base-uri 'none'; form-action 'none'`;
