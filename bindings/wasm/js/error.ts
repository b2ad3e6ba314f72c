import type { LibraryErrorCode } from "./shapes.js";

/** What an error is about. A message may be reworded in a later version, but its code stays the same. */
export type ErrorCode = LibraryErrorCode | "argument" | "load" | "crashed";

/** Why a call to this package failed. */
export class SolverError extends Error {
  override readonly name = "SolverError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}
