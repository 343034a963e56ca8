/** The document selector for Markdown below a `.trama/` directory. */
export const TRAMA_DOCUMENTS = [{ scheme: "file", language: "markdown", pattern: "**/.trama/**/*.md" }];
