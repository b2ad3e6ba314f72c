// `ZOMBIE_DICE_PROGRAM` may name the solver's command line, which is otherwise taken from `cargo build`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { loadPolicy, PolicyError, shipped } from "../index.js";

const PROGRAM =
  process.env.ZOMBIE_DICE_PROGRAM ??
  fileURLToPath(new URL("../../../target/debug/zombie-dice", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "policy-"));
after(() => rmSync(folder, { recursive: true }));

const COMMON = readFileSync(shipped.common);
const EXAMPLE = {
  scores: [5, 7],
  brains: 3,
  shotguns: { red: 1 },
  feet: { green: 1 },
  cup: { green: 3, yellow: 3, red: 2 },
};

function solver(words) {
  const env = { ...process.env, ZOMBIE_DICE_CACHE: folder };
  return execFileSync(PROGRAM, words.split(" "), {
    env,
    encoding: "utf8",
    maxBuffer: 1 << 30,
    stdio: "pipe",
  });
}

/** From a row of `export policy`. */
function positionOf(row) {
  const dice = (place) => {
    const columns = Object.entries(row).filter(([column]) => column.startsWith(`${place}_`));
    return Object.fromEntries(columns.map(([column, count]) => [column.slice(place.length + 1), count]));
  };
  const { turn, first, brains, blasts, rolls } = row;
  return {
    ...{ scores: [row.score_1, row.score_2], turn, first, brains, blasts, rolls },
    ...{ shotguns: dice("shotguns"), feet: dice("feet"), cup: dice("cup"), eaten: dice("eaten") },
    ...{ helmet: row.helmet === 1, drink: row.drink === 1, bus: ["waiting", "aboard", "gone"][row.bus] },
  };
}

const SMALL = "--set target=6 --set dice={green=2,yellow=2,red=1}";
for (const [rules, turns] of [
  ["--rules common", ["5,7 --turn 2", "9,15"]],
  [`--rules official ${SMALL}`, ["3,4", "4,3 --first 2", "8,2", "7,7", "9,7", "900,1"]],
  [`--set tie=one-round --set refill=all --set shotguns=4 ${SMALL}`, ["0,5", "2,8", "8,6"]],
  [`--set ending=immediate --set refill=never ${SMALL}`, ["1,2"]],
  ["--rules team-2 --set max_rolls=[2,3] --set target=8", ["3,6"]],
  [`--with double-feature ${SMALL}`, ["3,4", "2,9"]],
  ["--with school-bus --set target=5 --set dice={green=2,hunk=1,hottie=1,santa=1}", ["3,4", "2,9", "0,60"]],
]) {
  test(`it plays as the solver does: ${rules}`, () => {
    const file = join(folder, "policy.zdp");
    solver(`export compact ${rules} --out ${file}`);
    const policy = loadPolicy(readFileSync(file));
    for (const turn of turns) {
      const lines = solver(`export policy ${rules} --scores ${turn} --max-brains 12 --json --force`)
        .trim()
        .split("\n");
      assert.ok(lines.length > 100);
      for (const row of lines.filter((_, place) => place % 7 === 0).map((line) => JSON.parse(line))) {
        const best = Math.max(row.win_stop ?? 0, row.win_roll ?? 0, row.win_bus ?? 0);
        const found = row[`win_${policy.bestAction(positionOf(row))}`];
        assert.ok(found !== null && found >= best * (1 - 1e-11), JSON.stringify(row));
      }
    }
  });
}

test("a position that no play reaches is refused, with its cause", () => {
  const policy = loadPolicy(COMMON);
  assert.equal(policy.shouldRoll(EXAMPLE), true);
  assert.equal(policy.bestAction({ scores: [0, 0] }), "roll");
  for (const [change, code] of [
    [{ brains: 4 }, "brains"],
    [{ brains: 2.5 }, "position"],
    [{ brians: 3 }, "position"],
    [{ cup: undefined }, "position"],
    [{ feet: "g" }, "position"],
    [{ feet: { blue: 1 } }, "dice"],
    [{ feet: { green: 4 } }, "dice"],
    [{ shotguns: { red: 1, green: 2 } }, "dice"],
    [{ blasts: 0 }, "blasts"],
    [{ blasts: 2 }, "blasts"],
    [{ helmet: true }, "gift"],
    [{ bus: "aboard" }, "bus"],
    [{ rolls: 2 }, "rolls"],
    [{ eaten: { green: 1 } }, "eaten"],
    [{ turn: 3 }, "scores"],
    [{ scores: [1, 2, 3] }, "scores"],
    [{ scores: [13, 7] }, "scores"],
    [{ scores: [13, 13] }, "scores"],
  ]) {
    assert.throws(() => policy.bestAction({ ...EXAMPLE, ...change }), { code }, JSON.stringify(change));
  }
  assert.throws(() => policy.bestAction({ ...EXAMPLE, rolls: 2 }), /do not limit the rolls/);
  assert.throws(() => policy.bestAction(null), PolicyError);
  assert.throws(() => loadPolicy(readFileSync(shipped.official)).bestAction(EXAMPLE), /`turn` must be given/);
});

test("a detail that does not fit the dice is named", () => {
  const file = join(folder, "details.zdp");
  const dice = "--set dice={green=3,hunk=1,santa=1}";
  solver(`export compact --rules team-2 --with school-bus --set target=3 ${dice} --out ${file}`);
  const policy = loadPolicy(readFileSync(file));
  // The first roll showed the Hunk's double brain, a green shotgun and green feet.
  const usual = {
    ...{ scores: [0, 0], turn: 1, brains: 2, rolls: 1, eaten: { hunk: 2 } },
    ...{ shotguns: { green: 1 }, feet: { green: 1 }, cup: { green: 1, santa: 1 } },
  };
  assert.doesNotThrow(() => policy.bestAction(usual));
  for (const [change, code, message] of [
    [{ rolls: undefined }, "rolls", /another number of `rolls`/],
    [{ rolls: 3 }, "rolls", /another number of `rolls`/],
    [{ blasts: 0 }, "blasts", /another number of `blasts`/],
    [{ drink: true }, "gift", /cannot show that gift/],
    [
      { bus: "aboard", shotguns: {}, feet: { green: 3 }, cup: { santa: 1 }, rolls: 2 },
      "bus",
      /cannot be there/,
    ],
    [{ eaten: {} }, "eaten", /other brains/],
    [{ eaten: { hunk: 2, green: 1 } }, "eaten", /no rescue/],
    [{ feet: { green: 3 } }, "dice", /no play/],
  ]) {
    assert.throws(
      () => policy.bestAction({ ...usual, ...change }),
      { code, message },
      JSON.stringify(change),
    );
  }
});

test("a file that is cut short or changed is refused", () => {
  for (let place = 0; place < COMMON.length; place += 1 + (place >> 3)) {
    assert.throws(() => loadPolicy(COMMON.subarray(0, place)), PolicyError);
    assert.throws(
      () => loadPolicy(Uint8Array.from(COMMON, (byte, at) => byte ^ (at === place))),
      PolicyError,
    );
  }
  assert.throws(() => loadPolicy(Uint8Array.from(COMMON, (byte, at) => (at === 8 ? 2 : byte))), {
    code: "newer-format",
  });
  assert.throws(() => loadPolicy("common.zdp"), { code: "not-a-policy" });
});

test("a file of version 1 opens", () => {
  const policy = loadPolicy(
    readFileSync(new URL("../../../tests/data/formats/policy-1.zdp", import.meta.url)),
  );
  assert.deepEqual(policy.dice, { green: 2, red: 1, hunk: 1 });
  // In the round's last turn, a lead wins and anything less than a tie loses.
  const lastTurn = { turn: 2, brains: 3, cup: { hunk: 1 } };
  assert.equal(policy.shouldRoll({ scores: [6, 4], ...lastTurn }), false);
  assert.equal(policy.shouldRoll({ scores: [6, 2], ...lastTurn }), true);
});

test("the shipped files are those of the Rust prober, which its tests hold to the solver", () => {
  for (const [name, file] of Object.entries(shipped)) {
    const other = new URL(`../../../policy/files/${name}.zdp`, import.meta.url);
    assert.ok(readFileSync(file).equals(readFileSync(other)), name);
  }
});
