// The second half of a double tap reaches nothing that the first half brought up.
import { expect } from "@playwright/test";
import { button, heading, scores, seat, tap, test } from "./site";

const link = (page, name) => page.getByRole("link", { name, exact: true });

/**
 * Touches one place twice, and returns the words of each control that was clicked. Time stands still between the
 * two, since on a busy machine the second could come too late to be part of a double tap.
 */
async function doubleTapAt(page, x, y) {
  await expect(page.locator(".shield")).toHaveCount(0);
  await page.evaluate(() => {
    window.clicked = [];
    window.onclick = ({ target }) => {
      const reached = target.closest("a, button, input, label, select, summary");
      if (reached) window.clicked.push(reached.ariaLabel ?? reached.textContent);
    };
  });
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 2000);
  for (const _ of ["first", "second"]) {
    await page.touchscreen.tap(x, y);
    await page.clock.runFor(100);
  }
  await page.clock.resume();
  return page.evaluate(() => window.clicked);
}

async function doubleTap(page, control) {
  await control.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await control.boundingBox();
  return doubleTapAt(page, x + width / 2, y + height / 2);
}

async function expectOneTap(page, control) {
  expect(await doubleTap(page, control)).toHaveLength(1);
}

test.beforeEach(({ page }) => page.clock.install());

test("a move counts once, but two dice count as two", async ({ page, host }) => {
  await page.goto(host.at("score"));
  await seat(page, "Ann", "Bob", "Cy", "Dee");
  await doubleTap(page, button(page, "green brain"));
  await expect(page.getByLabel("This roll").getByRole("img")).toHaveCount(2);
  await tap(page, "Undo", "Undo", "Result");
  for (const name of ["Bank 3", "Bust", "More", "Bank"]) await expectOneTap(page, button(page, name));
  await expect(scores(page)).toHaveText(["3", "0", "10", "0"]);
  await expect(heading(page)).toHaveText("Dee's turn");
});

test("a sheet opens and closes with nothing else done", async ({ page, host }) => {
  await page.goto(host.at("score"));
  await seat(page, "Ann", "Bob");
  await tap(page, "Result");
  for (const [opener, closer] of [
    [button(page, "More"), "Cancel"],
    [page.getByRole("button", { name: /^Ann/ }), "Cancel"],
    [button(page, "Game menu"), "Close"],
  ]) {
    await expectOneTap(page, opener);
    await expect(page.getByRole("dialog")).toBeVisible();
    await expectOneTap(page, button(page, closer));
    await expect(page.getByRole("dialog")).toBeHidden();
  }
  await tap(page, "More");
  expect(await doubleTapAt(page, 60, 80)).toEqual([]);
  await expect(page.getByRole("dialog"), "a tap beside it closes it").toBeHidden();
  await expect(heading(page)).toHaveText("Ann's turn");
});

test("the last move, Play again and the start of a game lead to one screen each", async ({ page, host }) => {
  await page.goto(host.at("score"));
  await seat(page, "Ann", "Bob");
  await tap(page, "Result", "Bank 9", "Bust", "Bank 4");
  await expectOneTap(page, button(page, "Bust"));
  await expect(heading(page)).toHaveText("Ann wins!");
  await expectOneTap(page, link(page, "Play again"));
  await expect(heading(page)).toHaveText("Keep the score");
  await expectOneTap(page, button(page, "Start the game"));
  await expect(heading(page)).toHaveText("Ann's turn");
});

test("the bus's faces and the dice do not take each other's taps", async ({ page, host }) => {
  await page.goto(host.at("score"));
  await page.getByLabel("Edition").selectOption("school-bus");
  await seat(page, "Ann", "Bob");
  await tap(page, "green brain", "green brain", "green brain", "Bus", "green brain");
  await expectOneTap(page, button(page, "yellow brain"));
  await expectOneTap(page, button(page, "two brains"));
  await tap(page, "Stop");
  await expect(scores(page)).toHaveText(["7", "0"]);
});
