// What the dice on the table do not show: totals, rolls and rescues.
import { expect } from "@playwright/test";
import { advice, button, tap, test } from "./site";

const rescue = (page) => page.getByRole("region", { name: "Rescue" });

test("dice that are tapped after a total count on top of it", async ({ page, host }) => {
  await page.goto(host.at("ask?expansions=school-bus&bus=aboard&rolled=gb,gb,gb,yb,gf,yf"));
  await page.getByLabel("Shotguns this turn").selectOption("1");
  await expect(advice(page)).toContainText("For 4 brains, 1 shotgun, aboard the bus");
  await tap(page, "green shotgun");
  await expect(advice(page)).toContainText(/Stop\..*For 4 brains, 2 shotguns.*66\.05% to bust/);
  await expect(page.getByLabel("Shotguns this turn")).toHaveValue("2");
  await expect(button(page, "red shotgun"), "a third would bust").toBeDisabled();

  expect(page.url()).toContain("added_blasts=1");
  await page.reload();
  await tap(page, "Remove green shotgun");
  await expect(advice(page)).toContainText("For 4 brains, 1 shotgun");
  await page.getByLabel("Shotguns this turn").selectOption("As the dice show");
  await expect(advice(page)).toContainText("For 4 brains, 0 shotguns");
});

test("a link's total is the whole of it, and follows the dice from there", async ({ page, host }) => {
  await page.goto(host.at("ask?scores=0,9&rolled=gb,gf,rs&total=12"));
  await tap(page, "yellow feet");
  await expect(advice(page)).toContainText(/Stop\..*For 12 brains.*65\.56%/);
  await tap(page, "yellow brain");
  await expect(advice(page)).toContainText("For 13 brains");

  await page.goto(host.at("ask?expansions=school-bus&bus=gone&rolled=gb,rs,gf,yf&total=0"));
  await tap(page, "Remove green brain", "yellow brain");
  await expect(advice(page), "the brain that was run over stays lost").toContainText("For 0 brains");

  await page.goto(host.at("ask?rolled=gb,gb,gb&added_brains=1"));
  await expect(page.getByRole("alert")).toContainText("cannot be 4");
  await tap(page, "Go by the dice alone");
  await expect(advice(page)).toContainText("For 3 brains");
});

test("where the order decides a rescue, there is a question before any advice", async ({ page, host }) => {
  await page.goto(host.at("ask?expansions=double-feature&rolled=gb,gb,gb"));
  await tap(page, "hottie shotgun", "hunk double brain", "yellow brain");
  await page.reload();
  await expect(rescue(page)).toContainText("in a later roll than the hottie's shotgun?");
  await expect(page.getByLabel("Advice")).toBeHidden();
  await tap(page, "No: rescued");
  await expect(advice(page)).toContainText("For 4 brains, 1 shotgun");
  await expect(page.getByText("The hunk is rescued")).toBeVisible();
  await tap(page, "Yes: kept");
  await expect(advice(page)).toContainText("For 6 brains, 1 shotgun");

  await page.goto(host.at("learn/map?expansions=heroes&rolled=gb,gb,hottie:s"));
  await tap(page, "hunk double brain");
  await expect(rescue(page)).toBeVisible();
  await tap(page, "Yes: kept");
  await expect(page.getByText("with 4 brains, 1 shotgun")).toBeVisible();
});

test("a link's order says who is rescued, and a rescued die can be drawn again", async ({ page, host }) => {
  await page.goto(host.at("ask?expansions=double-feature&rolled=gb,hottie:s,gb,hunk:2b"));
  await expect(advice(page)).toContainText("For 4 brains, 1 shotgun");
  await expect(button(page, "hunk feet")).toBeDisabled();

  await tap(page, "Clear", "hunk double brain", "green brain", "hottie shotgun", "green brain");
  await expect(advice(page)).toContainText("For 2 brains, 1 shotgun");
  await tap(page, "hunk double brain");
  await expect(advice(page)).toContainText("For 4 brains, 1 shotgun");
  await expect(page.locator(".tray .rescued")).toHaveCount(1);
});

test("a team's counts go by the rolls that it has made", async ({ page, host }) => {
  await page.goto(host.at("ask?preset=team-2&counts=only&total=3&blasts=0&rolls=2"));
  await expect(advice(page)).toContainText(/Stop\..*after 2 rolls/);
  await expect(advice(page).getByRole("listitem"), "no roll is left").toHaveCount(1);
  await page.getByLabel("Rolls made this turn").selectOption("1");
  await expect(advice(page)).toContainText(/Roll\..*after 1 roll/);
  await tap(page, "Brains: one more");
  await expect(page.getByRole("alert")).toContainText("No run of rolls");
  await tap(page, "Leave the rolls open");
  await expect(advice(page)).toContainText("For 4 brains");
});
