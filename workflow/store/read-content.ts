import { readFileSync } from "node:fs";
import type { Content, Unreadable } from "../../compiler/document.ts";
import { errorCode } from "../refusal.ts";

export const LARGEST_FILE = 16 * 1024 * 1024;

const utf8 = new TextDecoder("utf-8", { fatal: true });

export function decode(bytes: Buffer): Content {
  if (bytes.length > LARGEST_FILE) return { reason: "too-large" };
  try {
    const text = utf8.decode(bytes);
    return bytes.includes(0) ? { reason: "binary" } : text;
  } catch {
    return { reason: "not-utf8" };
  }
}

/** The file vanished or changed while the project was being read, so the reading starts again. */
export class ProjectChanged extends Error {}

export function whyUnreadable(error: unknown): Unreadable {
  const code = errorCode(error);
  if (code === "EACCES" || code === "EPERM") return { reason: "denied" };
  if (code === "ELOOP") return { reason: "link-loop" };
  if (code === "ENOTDIR") return { reason: "not-a-file" };
  throw code === "ENOENT" ? new ProjectChanged() : error;
}

/** Given only the encoding's name, Node builds this object anew for each of thousands of files. */
const AS_TEXT = { encoding: "utf8", flag: "r" } as const;

export function readContent(file: string): Content {
  try {
    // Node reads straight into a string several times faster, but hides bad bytes behind U+FFFD. V8 finds NUL faster backwards.
    const text = readFileSync(file, AS_TEXT);
    const isPlain = !text.includes("\ufffd") && text.lastIndexOf("\0") === -1 && !text.startsWith("\ufeff");
    return isPlain ? text : decode(readFileSync(file));
  } catch (error) {
    return whyUnreadable(error);
  }
}
