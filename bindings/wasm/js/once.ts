/** Work that is done once for each key, however many callers wait for it. Work that failed is tried again. */
export class OncePerKey<T> {
  readonly #started = new Map<string, Promise<T>>();

  get(key: string, work: () => Promise<T>): Promise<T> {
    let result = this.#started.get(key);
    if (!result) {
      result = work();
      result.catch(() => this.#started.delete(key));
      this.#started.set(key, result);
    }
    return result;
  }
}
