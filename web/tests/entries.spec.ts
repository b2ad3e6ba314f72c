// What was entered stays until the user changes it.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { advice, button, follow, heading, importGame, scores, seat, tap, test } from "./site";

const nameOf = (page, seat) => page.getByLabel(`Name of player ${seat}`, { exact: true });
const number = (page, name) => page.getByRole("spinbutton", { name, exact: true });

async function changeRules(page, label, value) {
  await page.getByRole("button", { name: /^Rules: / }).click();
  await page.getByRole("combobox", { name: label, exact: true }).selectOption(value);
  await tap(page, "Done");
}

test("a total stays as dice are tapped, and one that cannot be is refused", async ({ page, host }) => {
  await page.goto(host.at("ask?scores=0,9&rolled=gb,gf,rs&total=12"));
  await tap(page, "yellow feet");
  await expect(advice(page)).toContainText(/Stop\..*65\.56%/);

  await page.goto(host.at("ask?expansions=school-bus&bus=aboard&rolled=gb,gb,gb,rs&total=5"));
  await tap(page, "yellow feet");
  await expect(page.getByLabel("Why")).toContainText("5 brains");

  await page.goto(host.at("ask?rolled=gb,gb,gb&total=3"));
  await tap(page, "yellow brain");
  await expect(page.getByRole("alert")).toContainText("cannot be 3");
  await page.getByLabel("Brains this turn").selectOption("As the dice show");
  await expect(page.getByLabel("Why")).toContainText("4 brains");
});

test("a shotgun rescues the brains that were tapped before it", async ({ page, host }) => {
  await page.goto(host.at("ask?expansions=double-feature"));
  await tap(page, "hunk double brain", "green brain", "hottie shotgun", "green brain");
  await expect(page.getByLabel("Why")).toContainText("2 brains, 1 shotgun");
  await expect(page.getByText("The hunk is rescued")).toBeVisible();
  await tap(page, "Remove hunk double brain", "hunk double brain");
  await expect(page.getByLabel("Why")).toContainText("4 brains, 1 shotgun");
});

test("the ride and the counts stay while the rules allow them", async ({ page, host }) => {
  await page.goto(host.at("ask?expansions=school-bus&target=15&counts=only&total=4&blasts=1"));
  await tap(page, "aboard");
  await changeRules(page, "Rules", "official");
  await expect(button(page, "Rules: official with the School Bus, 15 brains to win")).toBeVisible();
  await expect(button(page, "aboard")).toHaveAttribute("aria-pressed", "true");
  await expect(number(page, "Brains")).toHaveValue("4");
  await expect(advice(page)).toBeVisible();

  await page.goto(host.at("ask?expansions=school-bus&bus=aboard&rolled=gb,gb,gb,rs&total=5"));
  await changeRules(page, "Edition", "");
  await expect(page.getByRole("alert")).toContainText("no School Bus");
  await expect(page.getByLabel("Why")).toContainText("3 brains");
});

test("teams keep their sizes", async ({ page, host }) => {
  await page.goto(host.at("score"));
  await tap(page, "Teams", "People in team 2: one more", "Teams", "Add a team", "Remove team 3");
  await page.getByLabel("When someone banks the target").selectOption("last-turn");
  await expect(page.getByRole("alert")).toContainText("Teams of different sizes");
  await expect(page.getByLabel("When someone banks the target")).toHaveValue("immediate");
  await expect(number(page, "People in team 1")).toHaveValue("2");
  await expect(number(page, "People in team 2")).toHaveValue("3");
});

test("Learn teaches the rules in use, and says if its card was made for others", async ({ page, host }) => {
  await page.goto(host.at("ask?preset=official&rolled=gb"));
  await follow(page, "Learn");
  await expect(button(page, "Rules: official")).toBeVisible();
  await expect(page.getByRole("alert")).toBeHidden();
  await follow(page, "Score");
  await page.getByLabel("Edition").selectOption("santa");
  await seat(page, "Ann", "Bob");
  await follow(page, "Learn");
  await expect(button(page, "Rules: common with Santa")).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("not made for these rules");
  await follow(page, "Ask");
  await expect(button(page, "Rules: official")).toBeVisible();
  await expect(button(page, "Remove green brain")).toBeVisible();
});

test("a double tap counts once", async ({ page, host }) => {
  await page.goto(host.at("score"));
  await seat(page, "Ann", "Bob", "Cy", "Dee");
  await tap(page, "Result");
  for (const name of ["Bank 3", "Bust"]) await button(page, name).dblclick({ delay: 20 });
  await tap(page, "More");
  await button(page, "Bank").dblclick({ delay: 20 });
  await expect(scores(page)).toHaveText(["3", "0", "10", "0"]);
  await expect(heading(page)).toHaveText("Dee's turn");
});

test("a sheet closes when another tab moves its game on", async ({ page, context, host }) => {
  await page.goto(host.at("score"));
  await seat(page, "Ann", "Bob");
  const second = await context.newPage();
  await second.goto(page.url());
  await tap(second, "Result", "More");
  await tap(page, "Result", "Bank 2");
  await expect(second.getByRole("alert")).toContainText("another tab");
  await expect(second.getByRole("dialog")).toBeHidden();

  await follow(second, "Review");
  await tap(second, "Delete");
  await tap(page, "Bank 1");
  await expect(second.getByText("Ann 2, Bob 1")).toBeVisible();
  await tap(second, "Delete it");
  await expect(second.getByRole("alert")).toContainText("not deleted");
});

test("a correction says what it will do, and who comes back has their score", async ({ page, host }) => {
  await page.goto(host.at("score"));
  await seat(page, "Ann", "Bob", "Cy");
  await tap(page, "Result", "Bank 4", "Bust", "Dice", "green brain");
  await page.getByRole("button", { name: /^Ann/ }).click();
  await tap(page, "Leave the game", "Game menu", "Add a player");
  await page.getByLabel("Name").fill("ann");
  await page.reload();
  await expect(number(page, "Score")).toHaveValue("4");
  await tap(page, "Join");
  await expect(page.getByLabel("This roll").locator(".slot")).toHaveCount(2);
  await page.getByRole("button", { name: /^Ann/ }).click();
  await number(page, "Score").fill("13");
  await expect(page.getByRole("dialog")).toContainText("one last turn for Cy, Bob");
});

test("Play again seats that game's players as they sat, and a new game has the usual dice", async ({
  page,
  host,
}) => {
  const header = "zombie-dice record 2\nset: dice = { green = 9 }\nplayers: Ann, Bob\n";
  await importGame(page, host, `${header}join Cy after Ann\nbank 13\nbust\nbust\n`);
  await expect(heading(page)).toHaveText("Review");
  await follow(page, "Score");
  await seat(page, "Dee", "Eli");
  await expect(page.getByText("Rules: common (")).toBeVisible();
  await follow(page, "Review");
  await follow(page, "Open");
  await follow(page, "Play again");
  for (const [place, name] of ["Ann", "Cy", "Bob"].entries())
    await expect(nameOf(page, place + 1)).toHaveValue(name);
  await page.getByLabel("Dice", { exact: true }).selectOption("The usual dice");
  await tap(page, "Start the game");
  await expect(page.getByText("Rules: common (")).toBeVisible();
});

test("a link opens whatever a messenger adds, but not with a slip in it", async ({ page, host }) => {
  for (const added of ["&counts=no", "&fbclid=Iw_A-1", "?utm_source=chat&igsh=x", "&ref=a&si=b&counts=0"]) {
    await page.goto(host.at("review"));
    await page.goto(host.at(`ask?scores=5,7&rolled=gb,gb,yb,rs,gf${added}`));
    await expect(advice(page), added).toContainText("54.38%");
  }
  for (const slip of ["targt", "totl", "brains", "roled", "counts"]) {
    await page.goto(host.at(`ask?scores=5,7&${slip}=15`));
    await expect(page.getByRole("alert")).toContainText(slip);
  }
});

test("a state stored in version 1 opens, and a damaged one is started afresh", async ({ page, host }) => {
  for (const [stored, name] of [
    [readFileSync("tests/data/state-1.json", "utf8"), "Ann"],
    ['{"version":1,"setups":{}}', ""],
  ]) {
    await page.goto(host.at("score/new"));
    await page.evaluate((text) => sessionStorage.setItem("zombie-dice/state", text), stored);
    await page.reload();
    await expect(nameOf(page, 1)).toHaveValue(name);
  }
});
