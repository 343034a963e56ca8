import { BaseSequencer } from "vitest/node";

const SLOWEST_FIRST = ["/vscode-ext/", "/e2e/package.", "/e2e/", "/panel/", ""];

/** Starts the slow files first, so that no core is idle at the end of a run. */
export class SlowestFirstSequencer extends BaseSequencer {
  async sort(files) {
    const getRank = ({ moduleId }) => SLOWEST_FIRST.findIndex((part) => moduleId.includes(part));
    return (await super.sort(files)).toSorted((left, right) => getRank(left) - getRank(right));
  }
}
