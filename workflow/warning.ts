/** Something that the user has to know and that does not fail the operation. */
export interface Warning {
  readonly code: string;
  readonly message: string;
  readonly hint: string;
}

export type WarningListener = (warning: Warning) => void;
