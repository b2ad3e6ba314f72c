// Makes the npm package's `dist` from `js`, the tables, and what `build-library.mjs` has written into `generated`.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { gzipAsync } from "@gfx/zopfli";
import { leaveOut, run } from "./tools.mjs";

const TABLES = "../../tables";

/**
 * The small build with no export that only the page calls. A browser waits for this file, so it is worth the slow way
 * to a smaller gzip.
 * @type {(declarations: string) => Promise<void>}
 */
async function writeSmallBuild(declarations) {
  const functionsOfThePage = declarations.match(/(?<=^export function )\w+/gm) ?? [];
  const trimmed = "generated/small/package.wasm";
  await leaveOut("generated/small/shared.wasm", ["solver_*", ...functionsOfThePage], trimmed);
  writeFileSync("dist/files/small.wasm.gz", await gzipAsync(readFileSync(trimmed), { numiterations: 1 }));
}

/** @type {(source: string) => void} */
function writeCompressed(source) {
  writeFileSync(`dist/files/${basename(source)}.gz`, gzipSync(readFileSync(source)));
}

/**
 * The two forms of the module that `js/addresses.d.ts` describes. A bundler only copies a file whose address is
 * written out in full. `no-inline` keeps Vite from putting the smallest tables into the script itself.
 * @type {(names: string[]) => void}
 */
function writeAddresses(names) {
  /** @type {(address: (name: string, place: number) => string) => string} */
  const listing = (address) => {
    const entries = names.map((name, place) => `  "${name}": () => ${address(name, place)},\n`);
    return `export const addresses = {\n${entries.join("")}};\n`;
  };
  const urls = listing((name) => `new URL("./files/${name}.gz?no-inline", import.meta.url)`);
  writeFileSync("dist/addresses-by-url.js", urls);
  const imports = names.map((name, place) => `import file${place} from "./files/${name}.gz";\n`);
  writeFileSync("dist/addresses-by-import.js", imports.join("") + listing((_, place) => `file${place}`));
}

/**
 * wasm-bindgen's script keeps its one instance in variables, so inside a function it makes a new one at each call.
 * @type {(declarations: string) => void}
 */
function writeLibrary(declarations) {
  const script = readFileSync("generated/script/library.js", "utf8");
  writeFileSync("dist/library.js", `export function newLibrary() {\n${script}\nreturn wasm_bindgen;\n}\n`);
  const factory = [
    "export type Library = typeof __wbg_init & { Advisor: typeof Advisor };",
    "export function newLibrary(): Library;",
  ];
  writeFileSync("dist/library.d.ts", [declarations, ...factory, ""].join("\n"));
}

/**
 * Copies out the types of `shapes.rs`. The other declarations are the page's, or need the types of a browser.
 * @type {(declarations: string) => void}
 */
function writeShapes(declarations) {
  const shapes = readFileSync("src/package/shapes.rs", "utf8");
  const names = [...shapes.matchAll(/^pub (?:struct|enum) (\w+)/gm)].map(([, name]) => name);
  /** @type {(block: string) => boolean} */
  const isAShape = (block) => names.includes(block.match(/^export (?:interface|type) (\w+)/m)?.[1]);
  writeFileSync("dist/shapes.d.ts", `${declarations.split("\n\n").filter(isAShape).join("\n\n")}\n`);
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/files", { recursive: true });

const declarations = readFileSync("generated/small/library.d.ts", "utf8");
const tables = readdirSync(TABLES).filter((name) => name.endsWith(".zdt"));
await writeSmallBuild(declarations);
writeCompressed("generated/fast.wasm");
for (const name of tables) writeCompressed(`${TABLES}/${name}`);
writeAddresses(["small.wasm", "fast.wasm", ...tables]);
writeLibrary(declarations);
writeShapes(declarations);
await run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "js"]);
