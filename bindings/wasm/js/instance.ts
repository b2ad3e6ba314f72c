// One running copy of the WebAssembly module. Each advisor has its own, because a copy's memory never shrinks:
// this way all of it is given back once the advisor is no longer used, and a crash ends only one advisor.
import { SolverError } from "./error.js";
import type { Files } from "./files.js";
import { type Failure, type Library, newLibrary } from "./library.js";
import { OncePerKey } from "./once.js";

/** By address. All advisors share the compiled code. */
const modules = new OncePerKey<WebAssembly.Module>();

export class Instance {
  readonly library: Library;
  #crash: SolverError | undefined;

  private constructor(library: Library) {
    this.library = library;
  }

  static async start(files: Files, build: "small" | "fast"): Promise<Instance> {
    const name = `${build}.wasm`;
    const compile = (): Promise<WebAssembly.Module> =>
      files.load(name, (bytes) => WebAssembly.compile(bytes));
    const module = await modules.get(files.addressOf(name).href, compile);
    try {
      const library = newLibrary();
      await library({ module_or_path: module });
      return new Instance(library);
    } catch (cause) {
      throw new SolverError("load", `cannot start the solver: ${cause}`, { cause });
    }
  }

  /** Does `work` with the library, and throws only a `SolverError`. */
  call<T>(work: () => T): T {
    if (this.#crash) throw this.#crash;
    try {
      return work();
    } catch (cause) {
      if (isFailure(cause)) throw new SolverError(cause.code, cause.message);
      // Anything else has cut the Rust code off halfway, so its state can no longer be trusted.
      const message = `this advisor has crashed, so create another: ${cause}`;
      this.#crash = new SolverError("crashed", message, { cause });
      throw this.#crash;
    }
  }

  /** Gives back the memory of one of the library's objects. After a crash, trying to would only throw again. */
  free(object: { free(): void }): void {
    if (!this.#crash) object.free();
  }
}

function isFailure(thrown: unknown): thrown is Failure {
  return thrown instanceof Object && !(thrown instanceof Error) && "code" in thrown;
}
