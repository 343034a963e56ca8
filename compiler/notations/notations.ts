// A chunk of its own: few commands need these.
export { convertDiagram } from "./convert-diagram.ts";
export { writeMermaid } from "./write-mermaid.ts";
export { writeScxml } from "./write-scxml.ts";
export { writeXState } from "./write-xstate.ts";
