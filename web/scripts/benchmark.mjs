// Times the built page's answers, at full speed and under Chromium's throttle.
// The throttle slows the page but not its worker, so a device that is slower in both needs both figures.
// An argument picks the questions whose names have it.
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { findChromium } from "./browser.mjs";

const SLOWDOWNS = [1, 4];
const VISITS = 5;
const ANSWER = '[aria-label="Advice"][aria-busy="false"]';
const TAPS = ["yellow brain", "Score of player 1: one more", "red shotgun", "Score of player 2: one more"];
const QUESTIONS = {
  "two players": "scores=5,7",
  "two players, official": "scores=5,7&preset=official",
  "four players": "scores=5,7,2,4",
  "six players, estimated": "scores=5,7,2,4,0,3",
  "two players, double-feature": "scores=5,7&expansions=double-feature",
  "two players, horde": "scores=5,7&expansions=horde",
  "eight players, horde": "scores=5,7,2,4,0,3,1,6&expansions=horde",
};

/** @typedef {import("@playwright/test").Page} Page */

/**
 * Milliseconds from a tap, or else from opening the page, until a new answer is drawn.
 * @type {(page: Page, tap?: string) => Promise<number>}
 */
function timeAnswer(page, tap) {
  return page.evaluate(
    async ({ answer, tap }) => {
      const since = tap ? performance.now() : 0;
      /** @type {HTMLElement | null} */ (document.querySelector(`[aria-label="${tap}"]`))?.click();
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(answer));
      return performance.now() - since;
    },
    { answer: ANSWER, tap },
  );
}

/** @type {(root: string, question: string, slowdown: number) => Promise<{ first: number, later: number[] }>} */
async function visit(root, question, slowdown) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const page = await browser.newPage({ viewport: { width: 360, height: 700 }, isMobile: true });
  // A missing file starts the site's process, and leaves its cache empty.
  await page.goto(`${root}missing`);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  await page.goto(`${root}#/ask?${question}&rolled=gb,gb,gf,ys`, { waitUntil: "commit" });
  const first = await timeAnswer(page);
  const later = [];
  for (const tap of TAPS) {
    await page.waitForTimeout(1000);
    later.push(await timeAnswer(page, tap));
  }
  await browser.close();
  return { first, later };
}

/** @type {(times: number[]) => string} */
function summary(times) {
  const sorted = times.map(Math.round).sort((one, other) => one - other);
  return `${sorted[sorted.length >> 1]} ms (at most ${sorted.at(-1)})`;
}

const files = sirv("dist", { gzip: true, onNoMatch: (_, response) => response.end("Not here.") });
const server = createServer(files).listen(0, "127.0.0.1");
await once(server, "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
for (const [name, question] of Object.entries(QUESTIONS)) {
  if (!name.includes(process.argv[2] ?? "")) continue;
  for (const slowdown of SLOWDOWNS) {
    const visits = [];
    while (visits.length < VISITS) visits.push(await visit(`http://127.0.0.1:${port}/`, question, slowdown));
    const [first, later] = [visits.map((times) => times.first), visits.flatMap((times) => times.later)];
    console.log(`${name}, slowed ${slowdown}x: first answer ${summary(first)}, later ones ${summary(later)}`);
  }
}
server.close();
