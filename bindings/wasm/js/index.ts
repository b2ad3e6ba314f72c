// The package's public names. Every rule of the game and every sentence of advice comes from the Rust library.
export { type Advisor, type Bot, type BotName, createAdvisor } from "./advisor.js";
export { type ErrorCode, SolverError } from "./error.js";
export type { Options } from "./options.js";
export type * from "./shapes.js";
