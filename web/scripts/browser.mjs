// The Chromium that the tests drive. Run by itself, it installs one if there is none.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/**
 * That of the setting `CHROMIUM`, or one on the path. Without either, Playwright uses its own.
 * @returns {string | undefined}
 */
export function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM || onPath.find((file) => existsSync(file));
}

/** @returns {void} */
function install() {
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    execFileSync("apt-get", ["update", "--quiet"], { stdio: "inherit" });
    execFileSync("apt-get", ["install", "--quiet", "--yes", "chromium", "fonts-roboto-unhinted"], {
      stdio: "inherit",
    });
  } else {
    execFileSync(process.execPath, ["node_modules/@playwright/test/cli.js", "install", "chromium"], {
      stdio: "inherit",
    });
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url) && !findChromium()) install();
