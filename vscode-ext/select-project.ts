import { basename, dirname } from "node:path";
import { window, workspace, type TextEditor } from "vscode";
import { findUp, isProject } from "../workflow/store/find-root.ts";
import type { Panels } from "./panels.ts";
import { rootOf } from "./projects.ts";

/** The nearest project that contains the editor's file. The search ends at the workspace folder. */
function findEditorRoot({ document: { uri } }: TextEditor): string | undefined {
  const workspaceDirectory = workspace.getWorkspaceFolder(uri)?.uri.fsPath;
  const root =
    rootOf(uri) ??
    (workspaceDirectory &&
      findUp(dirname(uri.fsPath), (directory) => directory === workspaceDirectory || isProject(directory)));
  return root && isProject(root) ? root : undefined;
}

/** The project of the active panel or editor, or else those of all visible ones. */
function listRootsOnScreen(panels: Panels): string[] {
  const { activeTextEditor, visibleTextEditors } = window;
  const activeRoot = panels.listRoots("active")[0] ?? (activeTextEditor && findEditorRoot(activeTextEditor));
  if (activeRoot !== undefined) return [activeRoot];
  return [
    ...panels.listRoots("visible"),
    ...visibleTextEditors.flatMap((editor) => findEditorRoot(editor) ?? []),
  ];
}

/** The workspace folders that are projects, or else the projects nested in them, or else the folders themselves. */
async function listRootsInWorkspace(includesNewProjects: boolean): Promise<string[]> {
  const directories = (workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  let roots = directories.filter(isProject);
  if (roots.length === 0) {
    const systemFiles = await workspace.findFiles("**/.trama/model/system.md", "**/node_modules/**");
    roots = systemFiles.flatMap((uri) => rootOf(uri) ?? []).sort();
  }
  return roots.length === 0 || includesNewProjects ? [...roots, ...directories] : roots;
}

/**
 * The root of the project that a command acts on. Asks when there are several candidates, and returns undefined
 * when there is none or the user cancels. With `includesNewProjects`, workspace folders that are not projects yet
 * are candidates too, unless a project is on screen.
 */
export async function selectProjectRoot(
  panels: Panels,
  includesNewProjects: boolean,
): Promise<string | undefined> {
  const rootsOnScreen = listRootsOnScreen(panels);
  const roots = [
    ...new Set(rootsOnScreen.length > 0 ? rootsOnScreen : await listRootsInWorkspace(includesNewProjects)),
  ];
  if (roots.length === 0) void window.showInformationMessage("Open a folder first.");
  if (roots.length <= 1) return roots[0];
  const items = roots.map((root) => ({
    root,
    label: basename(root),
    description: isProject(root) ? workspace.asRelativePath(root) : "new project",
  }));
  return (await window.showQuickPick(items, { title: "Which project?", matchOnDescription: true }))?.root;
}
