// The package through Vite and esbuild: on a page, in its worker, and in Node.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { CHECKOUT, importFromThePage } from "./checkout.mjs";

const PROGRAMS = "test/programs";
const MOST_BYTES_FOR_TWO = 800_000;
const ESBUILD = { bundle: true, loader: { ".gz": "file" } };

const esbuild = await importFromThePage("esbuild");
const vite = await importFromThePage("vite");
const { default: sirv } = await importFromThePage("sirv");
const { default: playwright } = await importFromThePage("@playwright/test");
const { findChromium } = await importFromThePage("./scripts/browser.mjs");

const browser = await playwright.chromium.launch({ executablePath: findChromium() });
after(() => browser.close());
writeFileSync(`${PROGRAMS}/index.html`, '<script type="module" src="page.js"></script>');

/** Compares the first player's chance with the independent solver's. */
function assertChance(text, players) {
  const name = players === 2 ? "official" : `official-${players}`;
  const facts = JSON.parse(readFileSync(join(CHECKOUT, "tests/data/reference", name, "facts.json"), "utf8"));
  assert.ok(Math.abs(Number(text) - facts.start[0]) <= facts.tolerance, text);
}

/** Opens a page with an empty cache, and asks by one of the functions of `programs/page.js`. */
async function askAt(address, way, players) {
  const page = await browser.newPage();
  await page.goto(address);
  assertChance(await page.evaluate(`${way}(${players})`), players);
  await page.close();
}

/** Serves a built site with no compression, asks in each way, and checks what was fetched. */
async function checkSite(context, folder) {
  const files = sirv(folder);
  let sent = [];
  const server = createServer((request, response) => {
    const before = request.socket.bytesWritten;
    response.on("finish", () => sent.push([request.url, request.socket.bytesWritten - before]));
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  const address = `http://127.0.0.1:${server.address().port}/`;
  const tablesSent = () => sent.flatMap(([name]) => name.match(/official-\dp/) ?? []);

  for (const way of ["onThePage", "inAWorker"]) {
    sent = [];
    await askAt(address, way, 2);
    const bytes = sent.reduce((sum, [, length]) => sum + length, 0);
    context.diagnostic(`${way}, two players fetch ${bytes} bytes`);
    assert.ok(bytes > 400_000 && bytes < MOST_BYTES_FOR_TWO, `${bytes} bytes: ${sent}`);
    assert.deepEqual(tablesSent(), ["official-2p"]);
  }
  sent = [];
  await askAt(address, "inAWorker", 3);
  assert.deepEqual(tablesSent(), ["official-2p", "official-3p"]);
}

test("Vite's build", async (context) => {
  await vite.build({ root: PROGRAMS, logLevel: "warn" });
  await checkSite(context, `${PROGRAMS}/dist`);
});

test("Vite's server for development", async (context) => {
  const server = await vite.createServer({
    logLevel: "warn",
    server: { host: "127.0.0.1", port: 0 },
    optimizeDeps: { entries: [`${PROGRAMS}/index.html`] },
  });
  context.after(() => server.close());
  await server.listen();
  const address = `${server.resolvedUrls.local[0]}${PROGRAMS}/index.html`;
  await askAt(address, "onThePage", 2);
  await askAt(address, "inAWorker", 3);
});

for (const [format, type] of [
  ["esm", "module"],
  ["iife", "text/javascript"],
]) {
  test(`esbuild for a browser, as ${format}`, async (context) => {
    const entryPoints = [`${PROGRAMS}/page.js`, `${PROGRAMS}/worker.js`];
    const outdir = `${format}/assets`;
    await esbuild.build({ ...ESBUILD, entryPoints, format, outdir, minify: true, logLevel: "error" });
    writeFileSync(`${format}/index.html`, `<script type="${type}" src="assets/page.js"></script>`);
    await checkSite(context, format);
  });
}

test("a worker thread of Node, by itself and through esbuild", async () => {
  const entryPoints = [`${PROGRAMS}/thread.js`];
  await esbuild.build({ ...ESBUILD, entryPoints, format: "esm", platform: "node", outdir: "bundled" });
  for (const program of [...entryPoints, "bundled/thread.js"]) {
    assertChance(execFileSync(process.execPath, [program], { encoding: "utf8" }), 3);
  }
});
