// Installs the packages of the working folder's lock file, unless that has been done since it last changed.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const installed = statSync("node_modules/.package-lock.json", { throwIfNoEntry: false });
if (!installed || installed.mtimeMs < statSync("package-lock.json").mtimeMs) {
  // `npm pack` hands its own flags down, and its standard output must have only the tarball's name.
  execSync("npm ci --include=dev --no-dry-run --no-audit", { stdio: ["ignore", process.stderr, "inherit"] });
}
