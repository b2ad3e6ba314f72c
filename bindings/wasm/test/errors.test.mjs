// Bad input is refused with a code and a message that names the cause, and the advisor goes on working.
import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createAdvisor, SolverError } from "zombie-dice-solver";
import { CHECKOUT, PACKAGE } from "./checkout.mjs";

const advisor = await createAdvisor();
const COUNTS = { scores: [5, 7], brains: 4, shotguns: 1 };
const DEEPLY_NESTED = `${'{"position":'.repeat(50_000)}"5,7"${"}".repeat(50_000)}`;

function refusal(code, message) {
  return (error) => {
    assert.ok(error instanceof SolverError, `${error} is a SolverError`);
    assert.match(error.message, message);
    assert.equal(error.code, code);
    return true;
  };
}

const REFUSALS = [
  ["rules", /official/, () => createAdvisor({ rules: "oficial" })],
  ["rules", /target/, () => createAdvisor({ rules: "target = 0" })],
  ["argument", /`options` must be an object/, () => createAdvisor("official")],
  ["argument", /no option `timelimit`/, () => createAdvisor({ timelimit: 1 })],
  ["argument", /`timeLimit` must be a number of seconds/, () => createAdvisor({ timeLimit: "200ms" })],
  ["argument", /`memoryLimit` must be a number of bytes/, () => createAdvisor({ memoryLimit: -1 })],
  ["argument", /`players`/, () => advisor.prepare(2.5)],
  ["argument", /`random`/, () => advisor.bot("easy").act("5,7", 1)],
  ["argument", /`bytes`/, () => advisor.addTable("common-3p.zdt")],
  ["position", /2 to 99 players/, () => advisor.prepare(100)],
  ["position", /2 to 99 players/, () => advisor.advise({ scores: [5] })],
  ["position", /a position/, () => advisor.advise(undefined)],
  ["position", /`shotguns`/, () => advisor.advise({ scores: [5, 7], shotgnus: "r" })],
  ["position", /NaN/, () => advisor.advise({ scores: [5, Number.NaN] })],
  ["position", /nested/, () => advisor.advise(JSON.parse(DEEPLY_NESTED))],
  ["position", /4 red dice/, () => advisor.advise("5,7 brains=rrrr")],
  ["position", /colour of every die/, () => advisor.explain(COUNTS)],
  ["position", /colour of every die/, () => advisor.bot("easy").act(COUNTS)],
  ["strategy", /medium/, () => advisor.bot("medum").act("5,7")],
  ["table", /not a Zombie Dice table/, () => advisor.addTable(new Uint8Array(100))],
  ["table", /other rules/, () => advisor.addTable(readFileSync(join(CHECKOUT, "tables/official-2p.zdt")))],
  ["too-large", /memory limit/, async () => (await createAdvisor({ memoryLimit: 1000 })).prepare(6)],
  ["too-large", /no exact table for 9 players/, () => advisor.bot("optimal").act("0,0,0,0,0,0,0,0,0")],
];

for (const [code, message, attempt] of REFUSALS) {
  test(`${code}: ${attempt}`, async () => {
    await assert.rejects(attempt(), refusal(code, message));
    assert.equal((await advisor.advise("5,7")).best, "roll");
  });
}

test("a table that is missing or damaged is named, and is tried again by the next question", async () => {
  cpSync(`${PACKAGE}/dist/files`, "copied", { recursive: true });
  const advisor = await createAdvisor({ files: "copied" });
  const table = "copied/common-3p.zdt.gz";
  const whole = readFileSync(table);
  rmSync(table);
  await assert.rejects(advisor.advise("5,7,2"), refusal("load", /common-3p.*no such file/));
  writeFileSync(table, "<html>Sign in to this network</html>");
  await assert.rejects(advisor.advise("5,7,2"), refusal("load", /common-3p.*not a Zombie Dice table/));
  assert.equal((await advisor.advise("14,7,2 turn=2")).exact, true, "a last round needs no table");
  writeFileSync(table, whole);
  assert.equal((await advisor.advise("5,7,2")).exact, true);
});

test("a crash ends one advisor, and leaves the others working", async (context) => {
  const doomed = await createAdvisor({ timeLimit: 10 });
  // The module reads the clock as it works, so a clock that fails cuts it off halfway.
  const clock = context.mock.method(performance, "now", () => {
    throw new Error("thrown through the module");
  });
  const advice = doomed.advise("14,3,5 turn=2");
  clock.mock.restore();
  await assert.rejects(advice, refusal("crashed", /thrown through the module/));
  await assert.rejects(doomed.advise("5,7"), refusal("crashed", /create another/));
  assert.equal((await advisor.advise("5,7")).best, "roll");
});
