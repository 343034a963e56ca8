import { window } from "vscode";
import type { Failure } from "../panel/protocol.ts";

/** A notification would make a link of `[text](command:…)` in what a project's files say. */
export const showFailure = ({ message, hint = "" }: Pick<Failure, "message" | "hint">): void =>
  void window.showErrorMessage(`${message} ${hint}`.replaceAll("](", "] ("));
