import type * as z from "zod/mini";
import { LOCAL } from "./store/local-folder.ts";
import type { Snapshot } from "./store/snapshot.ts";
import type { Write } from "./store/write.ts";

/** A JSON file that belongs to this working copy. One that is missing or damaged reads as `empty`. */
export interface LocalState<Value> {
  /** @internal */
  read(files: Snapshot): Value;
  write(value: Value): Write;
}

export function localState<Schema extends z.ZodMiniType>(
  name: string,
  schema: () => Schema,
  empty: z.output<Schema>,
): LocalState<z.output<Schema>> {
  const path = `${LOCAL}/${name}.json`;
  return {
    read(files) {
      const content = files.read(path);
      try {
        return typeof content === "string" ? schema().parse(JSON.parse(content)) : empty;
      } catch {
        return empty;
      }
    },
    write: (value) => ({ path, text: `${JSON.stringify(value)}\n` }),
  };
}
