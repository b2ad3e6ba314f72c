// Random taps, reloads and changes of tab. After each, the page must show what a plain tally of the taps says.
import { expect } from "@playwright/test";
import { button, changeRules, follow, scores, seat, tap, test } from "./site";

const DICE = ["green brain", "yellow brain", "green feet", "red shotgun"];
const STEPS = 120;

function seeded(seed) {
  let state = seed;
  return (choices) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((state / 2 ** 32) * choices.length)];
  };
}

const number = (page, name) => page.getByRole("spinbutton", { name, exact: true });
const isChosen = (page, name) => expect(button(page, name)).toHaveAttribute("aria-pressed", "true");
const hasRules = (page, preset) =>
  expect(button(page, `Rules: ${preset} with 15 brains to win`)).toBeVisible();

/** For each tab: something to do there, and what it must then show. */
const TABS = {
  Ask: {
    async act(page, tally, pick) {
      const what = pick(["way", "score", "rules", "enter", "enter"]);
      if (what === "way") {
        tally.askWay = pick(["Dice", "Only counts"]);
        await tap(page, tally.askWay);
      } else if (what === "score" && tally.score < 12) {
        tally.score += 1;
        await tap(page, "Score of player 2: one more");
      } else if (what === "rules") {
        tally.preset = pick(["common", "official"]);
        await changeRules(page, "Rules", tally.preset);
      } else if (tally.askWay === "Only counts") {
        tally.brains += 1;
        await tap(page, "Brains: one more");
      } else {
        const die = pick(DICE);
        if (await button(page, die).isDisabled()) return;
        tally.dice.push(die);
        await tap(page, die);
      }
    },
    async check(page, { askWay, score, preset, brains, dice }) {
      await isChosen(page, askWay);
      await hasRules(page, preset);
      await expect(number(page, "Score of player 2")).toHaveValue(String(score));
      if (askWay === "Only counts") await expect(number(page, "Brains")).toHaveValue(String(brains));
      else {
        const lying = page.getByLabel("On the table").getByRole("button");
        const labels = () => lying.evaluateAll((keys) => keys.map((key) => key.ariaLabel));
        await expect.poll(labels).toEqual(dice.map((die) => `Remove ${die}`));
      }
    },
  },
  Score: {
    async act(page, tally, pick) {
      const what = pick(["way", "enter", "enter"]);
      if (what === "way") {
        tally.entryWay = pick(["Dice", "Result"]);
        tally.ways[tally.turns % 2] = tally.entryWay;
        await tap(page, tally.entryWay);
        return;
      }
      if (tally.entryWay === "Dice" && tally.rolled < 2) {
        tally.rolled += 1;
        await tap(page, "green brain");
        return;
      }
      await tap(page, ...(tally.entryWay === "Dice" ? ["green brain", "Stop"] : ["Bank 1"]));
      tally.ways[tally.turns % 2] = tally.entryWay;
      tally.scores[tally.turns++ % 2] += tally.entryWay === "Dice" ? 3 : 1;
      tally.entryWay = tally.ways[tally.turns % 2] ?? tally.entryWay;
      tally.rolled = 0;
    },
    async check(page, tally) {
      await isChosen(page, tally.entryWay);
      await expect(scores(page)).toHaveText(tally.scores.map(String));
      if (tally.entryWay === "Dice") await expect(page.locator(".slots .slot")).toHaveCount(3 - tally.rolled);
    },
  },
  Play: {
    async act(page, tally, pick) {
      if (pick([true, false])) await tap(page, "Players");
      const place = pick([0, 1]);
      tally.names[place] += pick([..."aeiou"]);
      await page.getByLabel(`Name of player ${place + 1}`).fill(tally.names[place]);
    },
    async check(page, { names }) {
      for (const [place, name] of names.entries())
        await expect(page.getByLabel(`Name of player ${place + 1}`)).toHaveValue(name);
    },
  },
  Learn: {
    async act(page, tally, pick) {
      tally.lesson = pick(["Short card", "Long card"]);
      await tap(page, tally.lesson);
    },
    check: (page, { lesson }) => isChosen(page, lesson),
  },
};

for (const seed of [1, 2, 3]) {
  test(`nothing that is entered is lost: seed ${seed}`, async ({ page, host }) => {
    const pick = seeded(seed);
    const tally = {
      ...{ askWay: "Dice", score: 0, preset: "common", brains: 0, dice: [] },
      ...{ entryWay: "Dice", ways: [], rolled: 0, turns: 0, scores: [0, 0] },
      ...{ names: ["", ""], lesson: "Short card" },
    };
    await page.goto(host.at("score"));
    await page.getByText("House rules").click();
    await number(page, "Brains to win").fill("40");
    await page.keyboard.press("Enter");
    await seat(page, "Ann", "Bob");
    await page.goto(host.at("ask?target=15"));
    let tab = "Ask";
    for (let step = 0; step < STEPS; step++) {
      const what = pick(["tab", "tab", "reload", "act", "act", "act", "act"]);
      if (what === "tab") {
        tab = pick(Object.keys(TABS));
        await follow(page, tab);
      } else if (what === "reload") await page.reload();
      else await TABS[tab].act(page, tally, pick);
      await TABS[tab].check(page, tally);
    }
  });
}
