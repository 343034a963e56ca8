import { hasCorpus } from "./corpus.ts";
import { missingForVsCode } from "./vscode-tools.ts";

/** Says plainly what will not be tested on this machine. `.ci/run` allows no test in VS Code to be skipped. */
export default function setup() {
  const needs = `the tests in a real VS Code, which need ${missingForVsCode.join(" and ")}`;
  if (missingForVsCode.length > 0 && process.env.TRAMA_REQUIRE_VSCODE)
    throw new Error(`Cannot run ${needs}.`);
  return () => {
    if (missingForVsCode.length > 0) console.warn(`Skipped: ${needs}. \`.ci/run\` installs them.`);
    if (!hasCorpus)
      console.warn("Skipped: the tests on folders of the original Trama, which need TRAMA_CORPUS.");
  };
}
