// Reads the package's own files, which are its two builds and its tables, from a disk or from a server.
// They are kept compressed, so that a download is small even from a host that compresses nothing.
import { addresses } from "#addresses";
import { SolverError } from "./error.js";
import type { Options } from "./options.js";

const GZIP_SIGNATURE = [0x1f, 0x8b];

/**
 * The address of the script that this code is in. A bundle that is no ES module lacks `import.meta.url`. In a page it
 * has `currentScript`, though only while it first runs, and in a worker it has `location`.
 */
const SCRIPT: string | undefined =
  import.meta.url ||
  (globalThis.document?.currentScript as HTMLScriptElement | undefined)?.src ||
  globalThis.location?.href;

/** The package's files, wherever they are. */
export class Files {
  readonly #folder: string | undefined;

  /** Without a `folder`, the files are where the installer or the bundler put them. */
  constructor(folder: Options["files"]) {
    this.#folder = folder?.toString().replace(/\/?$/, "/");
  }

  /** Whether reading them takes no download. */
  areOnDisk(): boolean {
    return this.addressOf("fast.wasm").protocol === "file:";
  }

  addressOf(name: string): URL {
    try {
      if (this.#folder)
        return new URL(`${this.#folder}${name}.gz`, globalThis.location?.href ?? workingFolder());
      return new URL(addresses[name]?.() ?? `files/${name}.gz`, SCRIPT);
    } catch (cause) {
      const remedy =
        "make the bundle an ES module, or give the address of `dist/files` as the option `files`";
      throw new SolverError("load", `cannot tell where ${name} is; ${remedy}`, { cause });
    }
  }

  /** Hands a file's bytes to `use`. If that fails too, the error names the file, which may be a host's error page. */
  async load<T>(name: string, use: (bytes: Uint8Array<ArrayBuffer>) => T | Promise<T>): Promise<T> {
    const address = this.addressOf(name);
    try {
      return await use(await decompress(await read(address)));
    } catch (cause) {
      if (cause instanceof SolverError && cause.code === "crashed") throw cause;
      const problem = cause instanceof Error ? cause.message : String(cause);
      throw new SolverError("load", `cannot load ${address}: ${problem}`, { cause });
    }
  }
}

// Node's modules are not imported, since a bundler for browsers would then look for them.

function workingFolder(): URL | undefined {
  return globalThis.process?.getBuiltinModule("node:url").pathToFileURL("./");
}

async function read(address: URL): Promise<Uint8Array<ArrayBuffer>> {
  if (address.protocol === "file:" && globalThis.process) {
    return new Uint8Array(await globalThis.process.getBuiltinModule("node:fs/promises").readFile(address));
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function decompress(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>> {
  // Some hosts declare a `.gz` file to be an encoding, and `fetch` has then decompressed it already.
  const isCompressed = GZIP_SIGNATURE.every((byte, place) => bytes[place] === byte);
  if (!isCompressed) return bytes;
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
