//! Writes the JavaScript and the types that wrap a compiled module: `glue MODULE FOLDER web|no-modules`.
//!
//! This is the one job of the `wasm-bindgen` command that the build needs. Doing it here keeps its version in the
//! lock file beside the crate's, which it must match, and leaves nothing to install.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

const USAGE: &str = "usage: glue MODULE FOLDER web|no-modules";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, target] = &arguments[..] else {
        bail!(USAGE)
    };
    let mut bindgen = Bindgen::new();
    match target.as_str() {
        "web" => bindgen.web(true)?,
        "no-modules" => bindgen.no_modules(true)?,
        _ => bail!(USAGE),
    };
    bindgen
        .input_path(module)
        .out_name("library")
        .typescript(true);
    bindgen.omit_default_module_path(true).generate(folder)
}
