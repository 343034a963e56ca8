import { CONTROL_CHARACTER } from "../compiler/reports/text-report.ts";

const ESCAPE_FORMATS = {
  json: (codePoint: number) => `\\u${codePoint.toString(16).padStart(4, "0")}`,
  xml: (codePoint: number) => `&#${codePoint};`,
  mermaid: (codePoint: number) => `#${codePoint};`,
};

/**
 * Writes control characters as escapes of `syntax`, so that a document keeps its meaning and a terminal executes
 * nothing. Plain text uses JSON's escapes.
 */
export const escapeControlCharacters = (text: string, syntax: keyof typeof ESCAPE_FORMATS = "json"): string =>
  text.replace(CONTROL_CHARACTER, (character) => ESCAPE_FORMATS[syntax](character.charCodeAt(0)));
