// The browsers that the tests drive. Run by itself, it installs those that are missing.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** Debian has no geckodriver, so conda-forge's is put here. */
const CONDA = resolve("generated/conda");
/** Each of Debian's packages, by a program that it holds. */
const PACKAGES = {
  chromium: ["chromium", "fonts-roboto-unhinted"],
  "firefox-esr": ["firefox-esr"],
  WebKitWebDriver: ["webkit2gtk-driver"],
  "xvfb-run": ["xvfb", "xauth"],
};

/** @type {(names: string[]) => string | undefined} */
export function findProgram(names) {
  const folders = [...(process.env.PATH ?? "").split(delimiter), join(CONDA, "bin")];
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((file) => existsSync(file));
}

/**
 * That of the setting `CHROMIUM`, or one on the path. Without either, Playwright uses its own.
 * @returns {string | undefined}
 */
export function findChromium() {
  return process.env.CHROMIUM || findProgram(["chromium", "chromium-browser", "google-chrome"]);
}

/** @returns {string} */
export function findGeckodriver() {
  return findProgram(["geckodriver"]) ?? "geckodriver";
}

/** @type {(program: string, ...words: string[]) => void} */
function run(program, ...words) {
  execFileSync(program, words, { stdio: "inherit" });
}

/** @returns {void} */
function install() {
  const missing = Object.entries(PACKAGES).flatMap(([name, packages]) =>
    findProgram([name]) ? [] : packages,
  );
  if (missing.length > 0 && process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    run("apt-get", "update", "--quiet");
    run("apt-get", "install", "--quiet", "--yes", "--no-install-recommends", ...missing);
  }
  if (!findChromium()) run(process.execPath, "node_modules/@playwright/test/cli.js", "install", "chromium");
  if (!findProgram(["geckodriver"]) && findProgram(["micromamba"])) {
    run("micromamba", "create", "--yes", "--prefix", CONDA, "--channel", "conda-forge", "geckodriver");
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) install();
