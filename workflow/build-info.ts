// The build defines these, and so does the test runner.
declare const TRAMA_VERSION: string;
declare const TRAMA_BUILD: string;

export const version = TRAMA_VERSION;

/** Changes with any line of the source or of a dependency, which makes older caches miss. */
export const buildId = TRAMA_BUILD;
