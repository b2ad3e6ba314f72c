import { expect } from "@playwright/test";
import { advice, button, heading, tap, test } from "./site";

const EXAMPLE = "scores=5,7&turn=1&rolled=gb,gb,yb,rs,gf";

test("tapped dice get advice, which is announced, linked to and undone by Back", async ({ page, host }) => {
  await page.goto(host.root);
  for (const [player, score] of [
    [1, "5"],
    [2, "7"],
  ]) {
    await page.getByRole("spinbutton", { name: `Score of player ${player}` }).fill(score);
    await page.keyboard.press("Enter");
  }
  await tap(page, "green brain", "green brain", "yellow brain", "red shotgun", "green feet");
  await expect(advice(page)).toContainText(/Roll\..*Exact.*54\.38% to win.*16\.77% to bust.*48\.90% to win/);
  await expect(page.getByRole("status")).toContainText(/Roll\. To win: roll 54\.38%.*exact/);
  await expect(page.getByLabel("Why")).toContainText("stop from 8 brains");
  await expect(page.getByText("Rules: common (at 13")).toBeVisible();
  expect(page.url()).toBe(host.at(`ask?${EXAMPLE}`));

  await tap(page, "yellow shotgun");
  await expect(advice(page)).toContainText("Stop.");
  await expect(page.getByLabel("Why")).toContainText("3 brains, 2 shotguns");
  await page.goBack();
  await expect(advice(page)).toContainText("54.38%");
});

test("impossible dice cannot be entered", async ({ page, host }) => {
  await page.goto(host.at("ask?rolled=rb,rb,rs,gs,gf,gf,yf"));
  for (const name of ["red brain", "yellow shotgun", "green feet"])
    await expect(button(page, name)).toBeDisabled();
  await expect(button(page, "green brain")).toBeEnabled();
});

test("counts alone get advice that says it is an average", async ({ page, host }) => {
  await page.goto(host.at("ask"));
  await tap(
    page,
    "Only counts",
    "Brains: one more",
    "Brains: one more",
    "Shotguns: one more",
    "Shotguns: one more",
  );
  await expect(advice(page)).toContainText(/Stop\..*Average, not exact/);
  await expect(button(page, "Shotguns: one more")).toBeDisabled();
});

test("rules chosen in words go into the address", async ({ page, host }) => {
  await page.goto(host.at(`ask?${EXAMPLE}`));
  await tap(page, "Rules: common");
  await page.getByLabel("Edition").selectOption("school-bus");
  await tap(page, "Done");
  await expect(advice(page).getByRole("listitem")).toHaveCount(3);
  expect(page.url()).toContain("expansions=school-bus");
});

test("a crowd gets an estimate that says so", async ({ page, host }) => {
  await page.goto(host.at(`ask?scores=${Array(99).fill(0)}&rolled=gb,gb,gb`));
  await expect(advice(page)).toContainText(/Roll\..*Estimate/);
});

test("the largest edition is answered on a device with little memory", async ({ page, host }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "deviceMemory", { value: 1 }));
  await page.goto(host.at(`ask?expansions=horde&${EXAMPLE}`));
  await expect(advice(page)).toContainText("Exact");
  await page.goto(host.at("ask?expansions=horde&scores=5,7,2,4,0,3,1,6&rolled=gb,gb,ys"));
  await expect(advice(page)).toContainText("Estimate");
});

test("long work can be cancelled, and tried again", async ({ page, host }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "deviceMemory", { value: 8 }));
  await page.goto(host.at("ask?expansions=double-feature&target=12&scores=0,1&rolled=gb,gb,ys"));
  await expect(page.getByRole("progressbar")).toBeVisible();
  await tap(page, "hottie brain", "Cancel");
  await expect(page.getByRole("alert")).toContainText("Advice is paused");
  await tap(page, "Try again");
  await expect(advice(page)).toContainText("Exact");
});

test("a bad link gets a message that names the cause", async ({ page, host }) => {
  for (const [link, cause] of [
    ["nowhere", "no screen"],
    ["ask?scores=5,x", "whole numbers"],
    ["ask?turn=3", "no player 3"],
    ["ask?scores=5", "players"],
    ["ask?rolled=rs,rs,rs", "cannot lie on the table"],
    ["ask?rolled=zz", "zz"],
    ["ask?target=0", /target/i],
    ["ask?preset=<img>", "<img>"],
    ["ask?scores=4000000000,0", /score/i],
    ["ask?rolled=gb,gb,gb&total=4000000000", /total/i],
    ["score/lost", "not on this device"],
  ]) {
    await page.goto(host.at(link));
    await expect(page.getByRole("alert"), link).toContainText(cause);
  }
});

test("the cards and the score map", async ({ page, host }) => {
  await page.goto(host.at("learn"));
  await expect(page.locator(".lines li")).toHaveCount(6);
  await expect(page.getByText("not exact")).toBeVisible();
  await tap(page, "Long card");
  await expect(page.locator(".lines li")).toHaveCount(12);
  await tap(page, "Score map");
  await expect(heading(page)).toHaveText("Learn");
  const cell = (own, rival) => page.locator(".map tbody tr").nth(own).locator("td").nth(rival);
  await expect(cell(5, 7)).toHaveAttribute("data-action", "roll");
  await expect(cell(12, 0)).toHaveAttribute("data-action", "stop");
});
