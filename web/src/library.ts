// The library, compiled from Rust. Every rule of the game and every sentence of advice comes from here.
export * from "../../bindings/wasm/generated/small/library";
export { default as instantiate } from "../../bindings/wasm/generated/small/library";
