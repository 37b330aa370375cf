export type ErrorCode = "BadRequest" | "OutsideCoverage" | "NoRoute" | "TooFar" | "StorageUnavailable" | "BadInput";

/** A failure whose message is written for the user. Any other error is a bug. */
export class RamblaError extends Error {
  override readonly name = "RamblaError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
