/** The settings of an advisor. Each may be left out. */
export interface Options {
  /** A preset, or the text of a rules file. The default is `common`. */
  rules?: "common" | "official" | "team-2" | "team-3" | (string & {}) | undefined;
  /** The most **seconds** that a question may be worked on. An answer that is not exact by then is an estimate. */
  timeLimit?: number | undefined;
  /** The most **bytes** that the advisor may keep between questions. Tables are not counted. */
  memoryLimit?: number | undefined;
  /**
   * `small` is the shorter download, and `fast` works things out several times as quickly. They give the same
   * answers. The default is `fast` where the package's files are on disk, as in Node, and otherwise `small`.
   */
  build?: "small" | "fast" | undefined;
  /** The path or `URL` of a copy of the package's folder `dist/files`, for a bundler that does not copy those files. */
  files?: string | { readonly href: string } | undefined;
}
