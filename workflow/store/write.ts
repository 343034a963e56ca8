/** An intended write. */
export interface Write {
  /** Relative to the project, with `/`. */
  readonly path: string;
  /** Null deletes the file. Bytes are for one that is only moved. */
  readonly text: string | Uint8Array | null;
}
