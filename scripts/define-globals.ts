// Run from source, the constants that the build defines have to be globals. Import this first.
import { definitions } from "./definitions.ts";

for (const [name, json] of Object.entries(definitions()))
  Object.assign(globalThis, { [name]: JSON.parse(json) as unknown });
