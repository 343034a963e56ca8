// Removes what marks a coding agent from the environment, so that tests and their child processes run as the
// developer even when an agent runs the suite.
import { delimiter } from "node:path";
import { detectAgent } from "std-env";

const originalEnvironment = { ...process.env };

/** `std-env` does not export its variable names, so each variable is tried in an otherwise empty environment. */
function isAgentMarker(name: string, value: string) {
  process.env[name] = value;
  const isMarker = detectAgent().name !== undefined;
  delete process.env[name];
  return isMarker;
}

if (detectAgent().name !== undefined) {
  for (const name of Object.keys(originalEnvironment)) delete process.env[name];
  const { PATH = "", ...otherVariables } = originalEnvironment;
  const retainedEntries = Object.entries(otherVariables).filter(
    ([name, value]) => !isAgentMarker(name, value),
  );
  const directories = PATH.split(delimiter).filter((directory) => !isAgentMarker("PATH", directory));
  Object.assign(process.env, Object.fromEntries(retainedEntries), { PATH: directories.join(delimiter) });
}
