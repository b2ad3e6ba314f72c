//! Writes the JavaScript and the types that wrap a compiled module: `glue MODULE FOLDER`.
//!
//! This is the one job of the `wasm-bindgen` command that the page needs. Doing it here keeps its version in the
//! lock file beside the crate's, which it must match, and leaves nothing to install.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        bail!("usage: glue MODULE FOLDER")
    };
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(module)
        .out_name("library")
        .web(true)?
        .typescript(true);
    bindgen.omit_default_module_path(true).generate(folder)
}
