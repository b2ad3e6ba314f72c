// The checks that come before the library's own, since WebAssembly would turn any value into some number.
import { SolverError } from "./error.js";
import type { Options } from "./options.js";

const MOST_DEPTH = 32;

/** What a value must be: in words, and as a test. */
type Requirement = [words: string, isMet: (value: unknown) => boolean];

function isPositive(value: unknown): boolean {
  return typeof value === "number" && Number.isFinite(value) && value > 0;
}

const OPTIONS: Record<keyof Options, Requirement> = {
  rules: ["the name of a preset, or the text of a rules file", (value) => typeof value === "string"],
  timeLimit: ["a number of seconds above 0", isPositive],
  memoryLimit: ["a number of bytes above 0", isPositive],
  build: ['"small" or "fast"', (value) => value === "small" || value === "fast"],
  files: ["the address of a folder", (value) => typeof value === "string" || value instanceof URL],
};

const ARGUMENTS = {
  options: [
    'an object, such as { rules: "official" }',
    (value) => typeof value === "object" && value !== null,
  ],
  players: ["a whole number from 2 to 99", (value) => typeof value === "number" && value >>> 0 === value],
  name: ['the name of a bot, such as "easy"', (value) => typeof value === "string"],
  random: ["a number from 0 up to 1", (value) => typeof value === "number" && value >= 0 && value < 1],
  bytes: ["a Uint8Array", (value) => value instanceof Uint8Array],
} satisfies Record<string, Requirement>;

function check(name: string, value: unknown, [words, isMet]: Requirement): void {
  if (!isMet(value)) throw new SolverError("argument", `\`${name}\` must be ${words}`);
}

export function checkArgument(name: keyof typeof ARGUMENTS, value: unknown): void {
  check(name, value, ARGUMENTS[name]);
}

function isDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isDeeperThan(depth - 1, inner));
}

/** The library reads a position by recursion, so one with no bottom would overflow its stack and crash the advisor. */
export function checkDepth(position: unknown): void {
  if (isDeeperThan(MOST_DEPTH, position)) {
    throw new SolverError(
      "position",
      `the position is nested more than ${MOST_DEPTH} deep, or contains itself`,
    );
  }
}

/** A misspelt option is refused, since a server would otherwise run without the limit that its author meant. */
export function checkOptions(options: Options): void {
  checkArgument("options", options);
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(OPTIONS, name)) {
      const known = Object.keys(OPTIONS).join(", ");
      throw new SolverError("argument", `there is no option \`${name}\`; the options are ${known}`);
    }
    if (value !== undefined) check(name, value, OPTIONS[name as keyof Options]);
  }
}
