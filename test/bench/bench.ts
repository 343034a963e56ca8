// npm run bench [-- part… --peers]
import "../../scripts/define-globals.ts";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import createTempRoot from "../support/temp-root.ts";
import { benchAnalyze, benchGrowth } from "./analyze.ts";
import { benchEditor } from "./editor.ts";
import { benchEverything } from "./everything.ts";
import { benchExplore } from "./explore.ts";
import { benchExtension } from "./extension.ts";
import { benchMissions } from "./missions.ts";
import { benchDiagram, benchPanel } from "./panel.ts";
import { benchTrace, benchVerify } from "./proof.ts";
import { benchViews } from "./views.ts";
import { benchWork } from "./work.ts";

const { values, positionals } = parseArgs({
  options: { peers: { type: "boolean", default: false } },
  allowPositionals: true,
});
const parts = {
  analyze: benchAnalyze,
  growth: benchGrowth,
  explore: benchExplore,
  work: benchWork,
  everything: benchEverything,
  verify: benchVerify,
  trace: benchTrace,
  missions: benchMissions,
  editor: benchEditor,
  diagram: benchDiagram,
  panel: benchPanel,
  views: benchViews,
  extension: benchExtension,
};

process.on("exit", createTempRoot());
console.log(`Node ${process.versions.node} on ${cpus().length} cores of ${cpus()[0].model}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) {
  if (!(name in parts)) throw new Error(`The parts are: ${Object.keys(parts).join(", ")}.`);
  await parts[name](values.peers);
}
