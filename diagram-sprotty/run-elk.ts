import ELK from "elkjs/lib/elk.bundled.js";
import type { ELK as Engine, ElkNode } from "elkjs/lib/elk-api.js";

/** On this thread. The panel runs ELK in a worker instead. */
export const runElk = (graph: ElkNode): Promise<ElkNode> =>
  new (ELK as unknown as new (options: object) => Engine)({ algorithms: ["layered"] }).layout(graph);
