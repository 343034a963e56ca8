/** The request or the project is at fault. Unlike any other exception, this is an answer and not a bug. */
export class Refusal extends Error {
  /** Stable, like a rule's code. */
  readonly code: string;
  readonly hint: string | undefined;
  /** Further keys for programs, such as the errors that a Proposal would cause. */
  readonly details: Readonly<Record<string, unknown>> | undefined;

  override readonly name = "Refusal";

  constructor(code: string, message: string, hint?: string, details?: Readonly<Record<string, unknown>>) {
    super(message);
    this.code = code;
    this.hint = hint;
    this.details = details;
  }
}

export function refuse(...reason: ConstructorParameters<typeof Refusal>): never {
  throw new Refusal(...reason);
}

export const errorCode = (error: unknown): string | undefined =>
  (error as NodeJS.ErrnoException | undefined)?.code;
