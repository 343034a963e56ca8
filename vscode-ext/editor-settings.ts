import { Uri, workspace } from "vscode";
import { projectSchema, userSchema } from "../workflow/settings.ts";

/** The settings that are set in the editor, as JSON. A workspace has no say in those that are the user's. */
export function editorSettings(root: string): string {
  const configuration = workspace.getConfiguration("trama", Uri.file(root));
  const users = Object.keys(userSchema().shape).map((name) => [
    name,
    configuration.inspect(name)?.globalValue,
  ]);
  const projects = Object.keys(projectSchema().shape).map((name) => {
    const values = configuration.inspect(name);
    return [name, values?.workspaceFolderValue ?? values?.workspaceValue ?? values?.globalValue];
  });
  return JSON.stringify(Object.fromEntries([...users, ...projects]));
}
