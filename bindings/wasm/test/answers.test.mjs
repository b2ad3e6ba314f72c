// The package's answers in Node, against the command line's and an independent solver's.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createAdvisor } from "zombie-dice-solver";
import { ask, CHECKOUT, commandLine } from "./checkout.mjs";

const DICE = "brains=ggy shotguns=r feet=g";

/** The vectors of WebAssembly are narrower than the processor's, so sums can round differently. */
function assertAlike(found, expected, path = "answer") {
  if (typeof expected === "number") {
    assert.equal(typeof found, "number", path);
    assert.ok(Math.abs(found - expected) < 1e-9, `${path} is ${found}, not ${expected}`);
  } else if (typeof expected === "object" && expected !== null) {
    assert.deepEqual(Object.keys(found), Object.keys(expected), path);
    for (const key of Object.keys(expected)) assertAlike(found[key], expected[key], `${path}.${key}`);
  } else {
    assert.equal(found, expected, path);
  }
}

for (const build of ["small", "fast"]) {
  test(`the ${build} build advises and explains as the command line does`, async () => {
    const advisor = await createAdvisor({ rules: "official", build });
    const parts = { scores: [5, 7, 2], turn: 1, brains: 3, shotguns: "r", feet: "g", cup: "3g3y2r" };
    const text = `5,7,2 turn=1 ${DICE}`;
    assertAlike(await advisor.advise(parts), ask(text, "--rules=official"));
    assertAlike(await advisor.explain(parts), ask(text, "--rules=official", "--explain"));
    for (const position of ["5,7 turn=1", "5,7 turn=1 brains=4 shotguns=1", `14,3,9,5,11 turn=3 ${DICE}`]) {
      assertAlike(await advisor.advise(position), ask(position, "--rules=official"));
    }
  });
}

test("99 players get the command line's estimate, and it is labelled", async () => {
  const position = `${Array.from({ length: 99 }, (_, seat) => seat % 10)} ${DICE}`;
  const advice = await (await createAdvisor()).advise(position);
  assertAlike(advice, ask(position));
  assert.deepEqual([advice.chances.length, advice.exact, advice.error_bound], [99, false, null]);
});

for (const name of ["common", "official-3", "team-2", "school-bus", "four-shotguns"]) {
  test(`the text of a rules file gives the independent solver's chances: ${name}`, async () => {
    const read = (file) => readFileSync(join(CHECKOUT, "tests/data/reference", name, file), "utf8");
    const advisor = await createAdvisor({ rules: read("rules.toml") });
    const { tolerance } = JSON.parse(read("facts.json"));
    for (const line of read("positions.jsonl").trim().split("\n").slice(0, 20)) {
      const { position, win } = JSON.parse(line);
      const advice = await advisor.advise(position);
      for (const action of Object.keys(win)) {
        assert.ok(Math.abs(advice.win[action] - win[action]) <= tolerance, `${action} in ${line}`);
      }
    }
  });
}

test("the best bot follows the advice, and the easy one errs in a close call but not in a plain one", async () => {
  const advisor = await createAdvisor();
  const actions = async (name, position) => {
    const bot = advisor.bot(name);
    return [await bot.act(position, 0), await bot.act(position, 0.999)];
  };
  const close = "0,9 cup=4g3y2r feet=g shotguns=r total=12";
  const { best } = ask(close);
  assert.deepEqual(await actions("best", close), [best, best]);
  assert.deepEqual(await actions("easy", close), ["stop", "roll"]);
  assert.deepEqual(await actions("easy", "20,0 turn=2 brains=ggy shotguns=rr"), ["roll", "roll"]);
});

test("a table that the command line has solved is answered from", async (context) => {
  commandLine(["solve", "--set=target=4", "--players=3", "--out=three.zdt"]);
  // No solve is begun under so short a limit, and with the clock stopped it cuts no look-up short.
  context.mock.method(performance, "now", () => 0);
  const advisor = await createAdvisor({ rules: "target = 4", timeLimit: 1e-6 });
  assert.equal((await advisor.advise("0,0,0")).exact, false);
  await advisor.addTable(readFileSync("three.zdt"));
  assertAlike(await advisor.advise("0,0,0"), ask("0,0,0", "--table=three.zdt"));
});

test("a position is read when it is asked about, though its table comes later", async () => {
  const advisor = await createAdvisor();
  const position = { scores: [5, 7, 2] };
  const advice = advisor.advise(position);
  position.scores[0] = 12;
  assertAlike(await advice, ask("5,7,2"));
});
