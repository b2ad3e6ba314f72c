// A panic in WebAssembly builds its message, has nowhere to print it, and traps. Trapping at once does the same, and
// lets the optimiser drop the code that hands each message its file and line. Stable Rust has no flag for this.
import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

/** Functions of the standard library that never return. */
const PANICS = [
  /^core::panicking::/,
  /^core::(option|result)::(unwrap|expect)_failed/,
  /^core::cell::panic_already_/,
  /^core::slice::index::slice_index_fail/,
  /^core::slice::copy_from_slice_impl::len_mismatch_fail/,
  /^core::str::slice_error_fail/,
  /^alloc::raw_vec::(capacity_overflow|handle_error)/,
  /^alloc::alloc::handle_alloc_error/,
];
/** A name has this after its crate, as in `core[c5930c85a12de822]::panicking::panic`. */
const CRATE_HASH = /\[[0-9a-f]+\]/;

/** @type {(input: string, output: string) => void} */
export function silencePanics(input, output) {
  const module = binaryen.readBinary(readFileSync(input));
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const reference = module.getFunctionByIndex(index);
    const name = binaryen.getFunctionInfo(reference).name.replace(CRATE_HASH, "");
    if (!PANICS.some((panic) => panic.test(name))) continue;
    // @ts-expect-error: binaryen's types put `Function` on a module, which does not have it.
    binaryen.Function.setBody(reference, module.unreachable());
  }
  // The optimiser orders the functions by their names, so those must be kept.
  binaryen.setDebugInfo(true);
  writeFileSync(output, module.emitBinary());
}
