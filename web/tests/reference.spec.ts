// The page's answers, against those of an independent solver.
import { readdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { parse } from "smol-toml";
import { advice, test } from "./site";

const REFERENCE = "../tests/data/reference";
const POSITIONS_OF_EACH = 12;

function inline(value) {
  if (Array.isArray(value) || typeof value !== "object") return JSON.stringify(value);
  return `{${Object.entries(value).map(([key, inner]) => `${key}=${inline(inner)}`)}}`;
}

/** The dice of the rules, as the rulebooks list them. */
function fullCup({ dice, expansions = [] }) {
  if (dice) return Object.fromEntries(Object.entries(dice).map(([kind, die]) => [kind, die.count ?? die]));
  const has = (name) => expansions.includes(name) || expansions.includes("double-feature");
  const heroes = has("heroes") && { yellow: 2, hunk: 1, hottie: 1 };
  return { green: 6, yellow: 4, red: 3, ...heroes, ...(has("santa") && { green: 5, santa: 1 }) };
}

/** A link gives the turn's total too, so any of a die's brain faces will do. */
function brainFace({ dice }, kind) {
  return dice?.[kind].faces?.find?.((face) => /^\db$/.test(face)) ?? "b";
}

function diceOnTheTable(rules, { shotguns, feet, cup, eaten = {}, blasts, helmet, drink }) {
  const singleBlasts = Object.values(shotguns).reduce((sum, count) => sum + count, 0);
  const santa = helmet ? "h" : drink ? "d" : eaten.santa ? "b" : "2b";
  return Object.entries(fullCup(rules)).flatMap(([kind, count]) => {
    const [shot, running] = [shotguns[kind] ?? 0, feet[kind] ?? 0];
    const faces = [
      [
        count - shot - running - (cup[kind] ?? 0),
        { hunk: eaten.hunk === 1 ? "b" : "2b", santa }[kind] ?? brainFace(rules, kind),
      ],
      [shot, kind === "hunk" && blasts > singleBlasts ? "2s" : "s"],
      [running, "f"],
    ];
    return faces.flatMap(([dice, face]) => Array(dice).fill(`${kind}:${face}`));
  });
}

function linkFor(rules, position) {
  const { scores, turn, brains, shotguns, blasts, rolls, bus } = position;
  const settings = Object.entries(rules).map(([key, value]) => [key, inline(value)]);
  const rolled = diceOnTheTable(rules, position);
  const taken = blasts ?? Object.values(shotguns).reduce((sum, count) => sum + count, 0);
  const own = Object.entries({ scores, turn, rolled, total: brains, blasts: taken, rolls, bus });
  return `ask?${new URLSearchParams([...settings, ...own.filter(([, value]) => value !== undefined)])}`;
}

for (const name of readdirSync(REFERENCE)) {
  test(`answers agree with the reference: ${name}`, async ({ page, host }) => {
    const rules = parse(readFileSync(`${REFERENCE}/${name}/rules.toml`, "utf8"));
    const { tolerance } = JSON.parse(readFileSync(`${REFERENCE}/${name}/facts.json`, "utf8"));
    const lines = readFileSync(`${REFERENCE}/${name}/positions.jsonl`, "utf8").trim().split("\n");
    for (const { position, win } of lines.slice(0, POSITIONS_OF_EACH).map((line) => JSON.parse(line))) {
      await page.goto(host.at(linkFor(rules, position)));
      await expect(advice(page).or(page.getByRole("alert"))).toBeVisible();
      expect(await page.getByRole("alert").allTextContents(), page.url()).toEqual([]);
      if ((await advice(page).textContent()).includes("Estimate")) await page.getByRole("switch").click();
      await expect(advice(page).locator(".tag")).toHaveText("Exact");
      await expect(advice(page).locator("data")).toHaveCount(Object.keys(win).length);
      for (const [action, chance] of Object.entries(win)) {
        const shown = await advice(page).locator(`li[data-action="${action}"] data`).getAttribute("value");
        expect(Math.abs(Number(shown) - chance), page.url()).toBeLessThanOrEqual(tolerance);
      }
    }
  });
}
