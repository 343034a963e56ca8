export const withLf = (text: string): string => text.replace(/\r\n?/g, "\n");

/** Where a text mixes line endings, its first one counts. */
export const lineEndOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? "\n";
