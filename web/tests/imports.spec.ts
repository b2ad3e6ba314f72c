// An import doubles no game and takes back nothing that was done since.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { download, follow, heading, importGame, scores, seat, tap, test } from "./site";

const HOUR = 3_600_000;
const HEADER = "zombie-dice record 2\nplayers: Ann, Bob\n";

const games = (page) => page.locator("main li.card .clamped");

async function exportEverything(page) {
  await follow(page, "Review");
  return download(page, "Export everything");
}

async function importEverything(page, host, file) {
  await page.goto(host.at("learn"));
  await importGame(page, host, file);
  await expect(page.getByRole("note")).toBeVisible();
}

async function importRecord(page, host, record, name) {
  await importGame(page, host, record, name);
  await expect(heading(page)).toHaveText("Review");
}

/** Starts a game with two turns. Returns its record, and the name of that file. */
async function begin(page, host) {
  await page.goto(host.at("score"));
  await seat(page, "Ann", "Bob");
  await tap(page, "Result", "Bank 3", "Bank 2", "Game menu");
  const [file, record] = await Promise.all([page.waitForEvent("download"), download(page, "Export")]);
  await tap(page, "Close");
  return { record, name: file.suggestedFilename() };
}

function backupOf(stored) {
  const entries = Object.entries(stored).map(([id, game]) => [
    id,
    { version: 1, hidesAdvice: false, ...game },
  ]);
  return JSON.stringify({
    kind: "zombie-dice backup",
    version: 1,
    games: Object.fromEntries(entries),
    attempts: {},
  });
}

for (const isRenamed of [false, true]) {
  test(`a game that came as a record is not doubled: ${isRenamed ? "renamed" : "as named"}`, async ({
    page,
    browser,
    host,
  }) => {
    const { record, name } = await begin(page, host);
    const same = await exportEverything(page);
    await follow(page, "Go on");
    await tap(page, "Bank 4");
    const further = await exportEverything(page);

    const other = await browser.newPage();
    await importRecord(other, host, record.replaceAll("\n", "\r\n"), isRenamed ? "mine.txt" : name);
    await importEverything(other, host, same);
    await expect(games(other)).toHaveText(["Ann 3, Bob 2"]);
    await importEverything(other, host, further);
    await expect(games(other)).toHaveText(["Ann 7, Bob 2"]);

    await follow(other, "Go on");
    await tap(other, "Result", "Bank 1");
    await importEverything(page, host, await exportEverything(other));
    await expect(games(page)).toHaveText(["Ann 7, Bob 3"]);
    await other.close();
  });
}

test("an older export overwrites no Undo, and a newer one passes it on", async ({ page, browser, host }) => {
  const { record, name } = await begin(page, host);
  const older = await exportEverything(page);
  await follow(page, "Go on");
  await tap(page, "Undo");
  await importEverything(page, host, older);
  await expect(games(page)).toHaveText(["Ann 3, Bob 0"]);

  const other = await browser.newPage();
  for (const file of [older, await exportEverything(page), older]) await importEverything(other, host, file);
  await expect(games(other)).toHaveText(["Ann 3, Bob 0"]);
  await other.close();

  await follow(page, "Go on");
  await tap(page, "Bank 5");
  await expect(scores(page)).toHaveText(["3", "5"]);
  await importRecord(page, host, record, name);
  await importEverything(page, host, older);
  await expect(games(page)).toHaveText(["Ann 3, Bob 5"]);
});

test("an Undo from before such things were noted is kept too", async ({ page, host }) => {
  await importEverything(page, host, backupOf({ a: { record: `${HEADER}bank 3\n`, updated: 2 * HOUR } }));
  await importEverything(page, host, backupOf({ a: { record: `${HEADER}bank 3\nbank 2\n`, updated: HOUR } }));
  await expect(games(page)).toHaveText(["Ann 3, Bob 0"]);
});

test("other games stay apart, even if their moves are alike", async ({ page, host }) => {
  await begin(page, host);
  const finished = { record: `${HEADER}bank 3\nbank 2\nbank 10\nbust\n`, updated: HOUR };
  for (const _ of ["once", "again"]) {
    await importEverything(page, host, backupOf({ a: finished, b: finished }));
    await expect(games(page)).toHaveText(["Ann 3, Bob 2", "Ann 13, Bob 2", "Ann 13, Bob 2"]);
  }
});

test("the stages that a stored game has taken back keep their names", async ({ page, host }) => {
  await importEverything(page, host, readFileSync("tests/data/backup-1-undone.json"));
  await importEverything(
    page,
    host,
    backupOf({ a: { record: `${HEADER}gb gf rs\nstop\nbank 2\n`, updated: HOUR } }),
  );
  await expect(games(page)).toHaveText(["Ann 1, Bob 5"]);
});

test("Progress has the games in the order in which they began", async ({ page, host }) => {
  const rash = { record: `${HEADER}gb gb rs\ngb yb ys\nrs gb gb\nbank 1\n`, updated: HOUR };
  const sound = { record: `${HEADER}gb gb rs\ngb yb ys\nstop\n`, updated: 2 * HOUR };
  await importEverything(page, host, backupOf({ rash, sound }));
  await page.goto(host.at("score/rash"));
  await tap(page, "Undo");
  await page.goto(host.at("review/progress"));
  await expect(
    page.getByRole("img", { name: /^Ann's error rate, game by game: [1-9].*, 0\.00$/ }),
  ).toBeVisible();
});
