// Serves a folder, opens it in Chromium, and prints the text of the element that a selector names.
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { findChromium } from "./browser.mjs";

const [folder, selector = "body"] = process.argv.slice(2);
const server = createServer(sirv(folder));
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const page = await browser.newPage();
  page.on("pageerror", console.error);
  await page.goto(`http://127.0.0.1:${port}/`);
  console.log(await page.locator(selector).innerText());
} finally {
  await browser.close();
  server.close();
}
