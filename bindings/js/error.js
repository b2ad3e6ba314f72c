/** @import { PolicyErrorCode } from "./index.d.ts" */

export class PolicyError extends Error {
  /**
   * @param {PolicyErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "PolicyError";
    this.code = code;
  }
}

/** @returns {PolicyError} */
export function damaged() {
  return new PolicyError("damaged", "the policy is cut short or damaged");
}
