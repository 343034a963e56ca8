/**
 * Stands in for each character of an HTML comment, so that offsets stay as they are in the file.
 * Like a space it means nothing; unlike a space it does not indent.
 */
export const COMMENT_FILLER = "\u0001";

export const isIndent = (code: number): boolean => code === 32 || code === 9;

const isBlank = (code: number): boolean => code === 32 || code === 9 || code === 1;

export function skipBlanks(text: string, from: number, to: number): number {
  while (from < to && isBlank(text.charCodeAt(from))) from++;
  return from;
}

export function skipBlanksBack(text: string, from: number, to: number): number {
  while (to > from && isBlank(text.charCodeAt(to - 1))) to--;
  return to;
}

export function endOfLine(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end === -1 ? text.length : end;
}

const ODD_BLANK = /\r\n?|[\u00a0\u2007\u202f]/g;

/** Evens out line endings and non-breaking spaces without moving any character. */
export function evenBlanks(text: string): string {
  return text.replace(ODD_BLANK, (blank) => (blank === "\r\n" ? " \n" : blank === "\r" ? "\n" : " "));
}
