import { StringDecoder } from "node:string_decoder";
import type { LogChecker } from "../../compiler/conformance/log-checker.ts";
import { refuse } from "../refusal.ts";

const LONGEST_LINE = 16 * 2 ** 20;
/** Windows PowerShell's `>` writes UTF-16LE, whose byte order mark begins with this byte. UTF-8 never has it. */
const UTF16LE_FIRST_BYTE = 0xff;

/** @internal */
export async function readLines(
  chunks: AsyncIterable<unknown> | Iterable<unknown>,
  checker: LogChecker,
  onBytes: (bytes: number) => void,
): Promise<void> {
  let decoder = new StringDecoder();
  /** The line that the last chunk left open; null once it is too long. */
  let open: string | null = "";
  let bytes = 0;
  const finish = (line: string | null): void =>
    line === null ? checker.skip("It is longer than 16 MiB.") : checker.read(line);
  for await (const chunk of chunks) {
    if (typeof chunk !== "string" && !(chunk instanceof Uint8Array))
      refuse(
        "invalid-input",
        `Each chunk of \`log\` must be a string or a Uint8Array, not of type \`${typeof chunk}\`.`,
      );
    if (bytes === 0 && chunk[0] === UTF16LE_FIRST_BYTE) decoder = new StringDecoder("utf16le");
    const text = typeof chunk === "string" ? chunk : decoder.write(chunk);
    if (bytes === 0 && text.slice(0, 8).includes("\0"))
      refuse(
        "not-text",
        "The log is neither UTF-8 nor UTF-16LE with a byte order mark.",
        "Save it as UTF-8.",
      );
    let start = 0;
    for (let end; (end = text.indexOf("\n", start)) !== -1; start = end + 1) {
      finish(open === null ? null : open + text.slice(start, end));
      open = "";
    }
    open = open === null || open.length > LONGEST_LINE ? null : open + text.slice(start);
    onBytes((bytes += chunk.length));
  }
  finish(open === null ? null : open + decoder.end());
}
