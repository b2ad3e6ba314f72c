// The time limit, against a clock of the test's own, so that nothing here depends on the machine's speed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createAdvisor } from "zombie-dice-solver";
import { ask } from "./checkout.mjs";

const LAST_TURN = "14,3,9,5,11,7 turn=2 brains=ggy shotguns=r feet=g";

/** Makes the clock go on by a millisecond each time that it is read, and returns a way to see it without that. */
function useOwnClock(context) {
  let milliseconds = 0;
  context.mock.method(performance, "now", () => ++milliseconds);
  return () => milliseconds;
}

test("a question that does not fit is estimated, and is exact once there is time", async (context) => {
  const advisor = await createAdvisor({ timeLimit: 0.05 });
  await advisor.prepare(6);
  const now = useOwnClock(context);
  const estimate = await advisor.advise(LAST_TURN);
  assert.deepEqual([estimate.exact, estimate.error_bound], [false, null]);
  assert.ok(now() > 10 && now() < 75, `a limit of 0.05 seconds took ${now()} milliseconds`);

  // The clock now stands still.
  context.mock.method(performance, "now", now);
  const advice = await advisor.advise(LAST_TURN);
  assert.equal(advice.exact, true);
  assert.ok(Math.abs(advice.win.roll - ask(LAST_TURN).win.roll) < 1e-6);
});

test("a bot keeps to the time limit", async (context) => {
  const advisor = await createAdvisor({ timeLimit: 0.05 });
  const now = useOwnClock(context);
  // The first estimate for six players is slow, but with no shotgun even a rough one must roll.
  assert.equal(await advisor.bot("best").act("5,3,9,5,11,7 turn=2 brains=g feet=gg"), "roll");
  assert.ok(now() > 10 && now() < 75, `a limit of 0.05 seconds took ${now()} milliseconds`);
});

test("limits that are too large to matter are as good as none", async () => {
  const advisor = await createAdvisor({ timeLimit: Number.MAX_VALUE, memoryLimit: Number.MAX_VALUE });
  assert.equal((await advisor.advise(LAST_TURN)).exact, true);
});
