// `.ci/npm` copies these tests beside the installed tarball. All that they take from the checkout comes through here.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

export const CHECKOUT = process.env.ZOMBIE_DICE_CHECKOUT;
export const PACKAGE = "node_modules/zombie-dice-solver";
const PROGRAM = process.env.ZOMBIE_DICE_PROGRAM ?? join(CHECKOUT, "target/debug/zombie-dice");

/** Runs the command line, with a cache of its own. */
export function commandLine(words, input) {
  const env = { ...process.env, ZOMBIE_DICE_CACHE: "cache" };
  return execFileSync(PROGRAM, words, { env, input, encoding: "utf8", stdio: "pipe" });
}

/** What `zombie-dice ask --json` says. */
export function ask(position, ...flags) {
  return JSON.parse(commandLine(["ask", "--json", position, ...flags]));
}

/** The path of a program that the page has installed. */
export function toolOfThePage(name) {
  return join(CHECKOUT, "web/node_modules/.bin", name);
}

/** Imports a package that the page has installed, or one of its scripts. */
export function importFromThePage(name) {
  const file = createRequire(join(CHECKOUT, "web/package.json")).resolve(name);
  return import(pathToFileURL(file));
}
