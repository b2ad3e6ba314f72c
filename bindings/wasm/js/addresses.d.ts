// Bundlers differ in how they must be told of a file, so `scripts/build-package.mjs` writes this module in two forms.
// `imports` in package.json chooses between them: Vite and webpack set the condition `development` or `production`,
// and esbuild sets only `module`.

/** Where each of the package's files is, by its name. A relative address starts from the running script. */
export const addresses: Record<string, (() => URL | string) | undefined>;
