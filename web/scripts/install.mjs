// Installs the packages of the lock file, unless that has been done since it last changed.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const installed = statSync("node_modules/.package-lock.json", { throwIfNoEntry: false });
if (!installed || installed.mtimeMs < statSync("package-lock.json").mtimeMs) {
  execSync("npm ci --include=dev", { stdio: "inherit" });
}
