// The build defines this, and so does the test runner.
declare const TRAMA_BUNDLED_FILES: Readonly<Record<string, string>>;

/** The files below one of this repository's folders that ship inside the program, by relative path. */
export function bundledFiles(folder: string): [path: string, text: string][] {
  return Object.entries(TRAMA_BUNDLED_FILES)
    .filter(([path]) => path.startsWith(`${folder}/`))
    .map(([path, text]) => [path.slice(folder.length + 1), text]);
}
