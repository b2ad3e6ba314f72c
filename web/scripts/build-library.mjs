// Compiles bindings/wasm, and writes its two builds with their JavaScript and types into `generated`.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const MANIFEST = resolve("../bindings/wasm/Cargo.toml");
const BUILD_FOLDER = resolve("../bindings/wasm/target");
const CARGO_FLAGS = ["--locked", "--manifest-path", MANIFEST, "--target-dir", BUILD_FOLDER];
/** Rebuilding the control flow makes the code smaller, and code that is not inlined compresses better. */
const FOR_SIZE = ["--flatten", "--rereloop", "-Oz", "-Oz", "--skip-pass=inlining-optimizing"];

/** @type {(program: string, words: string[], settings?: Record<string, string>) => Promise<void>} */
async function run(program, words, settings = {}) {
  const [status] = await once(
    spawn(program, words, { stdio: "inherit", env: { ...process.env, ...settings } }),
    "exit",
  );
  if (status !== 0) throw new Error(`${program} ${words.join(" ")} failed`);
}

/**
 * A compiler that has the target: the usual one, once rustup has added it, or else conda-forge's.
 * @returns {Promise<string>}
 */
async function compiler() {
  const sysroot = execFileSync("rustc", ["--print", "sysroot"], { encoding: "utf8" }).trim();
  const fromConda = `${BUILD_FOLDER}/conda`;
  if (existsSync(`${sysroot}/lib/rustlib/${TARGET}`)) return "rustc";
  if (existsSync(`${fromConda}/lib/rustlib/${TARGET}`)) return `${fromConda}/bin/rustc`;
  if (spawnSync("rustup", ["target", "add", TARGET], { stdio: "inherit" }).status === 0) return "rustc";
  if (spawnSync("micromamba", ["--version"]).status !== 0) {
    throw new Error(
      `Rust lacks the target ${TARGET}. Install it, or install micromamba so that it can be fetched.`,
    );
  }
  const packages = ["rust=1.95", `rust-std-${TARGET}=1.95`];
  await run("micromamba", [
    "create",
    "--yes",
    "--prefix",
    fromConda,
    "--channel",
    "conda-forge",
    ...packages,
  ]);
  return `${fromConda}/bin/rustc`;
}

/** @type {(name: string, profile: string, optimisation: string[], rustc: string) => Promise<void>} */
async function build(name, profile, optimisation, rustc) {
  const features = name === "small" ? ["--no-default-features"] : [];
  await run("cargo", ["build", ...CARGO_FLAGS, ...features, "--profile", profile, "--target", TARGET], {
    RUSTC: rustc,
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128",
  });
  const compiled = `${BUILD_FOLDER}/${TARGET}/${profile}/zombie_dice_wasm.wasm`;
  const [folder, finished] = [`generated/${name}`, `generated/${name}.wasm`];
  if (existsSync(finished) && statSync(finished).mtimeMs > statSync(compiled).mtimeMs) return;
  await run("cargo", ["run", ...CARGO_FLAGS, "--package", "glue", "--", compiled, folder]);
  const optimiser = "node_modules/binaryen/bin/wasm-opt";
  // Like functions compress better side by side.
  const passes = [...optimisation, "--reorder-functions-by-name", "--strip-debug", "--strip-producers"];
  await run(process.execPath, [optimiser, ...passes, `${folder}/library_bg.wasm`, "--output", finished]);
}

const rustc = await compiler();
await Promise.all([build("small", "small", FOR_SIZE, rustc), build("fast", "release", ["-O2"], rustc)]);
if (!readFileSync("generated/small/library.js").equals(readFileSync("generated/fast/library.js"))) {
  throw new Error("The two builds need different JavaScript, but the page gives them the same.");
}
