// The library is built twice: small, so that the first answer comes soon, and fast, for long work.
import fastUrl from "../../bindings/wasm/generated/fast.wasm?url";
import smallUrl from "../../bindings/wasm/generated/small.wasm?url";
import { download } from "./download";

const URLS = { small: smallUrl, fast: fastUrl };

export async function compile(build: keyof typeof URLS): Promise<WebAssembly.Module> {
  // Compiling from bytes works even on a host that does not know the type of a `.wasm` file.
  return WebAssembly.compile(await download(URLS[build]));
}
