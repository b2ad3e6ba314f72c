// The generated types, as a program with no types of Node's or a browser's sees them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { ask, toolOfThePage } from "./checkout.mjs";

const STRICT = [
  "--noEmit",
  "--strict",
  "--exactOptionalPropertyTypes",
  "--target",
  "es2022",
  "--lib",
  "es2022",
];

function assertCompiles(file, module) {
  const words = [...STRICT, "--module", module, file];
  const { stdout, status } = spawnSync(toolOfThePage("tsc"), words, { encoding: "utf8" });
  assert.deepEqual({ stdout, status }, { stdout: "", status: 0 });
}

for (const module of ["nodenext", "preserve"]) {
  test(`a typed program compiles, and its mistakes do not: ${module}`, () => {
    assertCompiles("test/programs/typed.mts", module);
  });
}

test("the types have just the keys that the command line prints", () => {
  const answers = [
    ["Advice", ask("5,7 brains=4 shotguns=1")],
    ["Advice", ask("5,7 brains=1 shotguns=0")],
    ["Advice", ask("5,7,1,2,3", "--estimate")],
    ["ExplainedAdvice", ask("5,7 brains=ggy shotguns=r feet=g", "--explain")],
    ["ExplainedAdvice", ask("5,7 brains=ggy shotguns=r feet=g", "--explain", "--with=school-bus")],
    ["ExplainedAdvice", ask("5,7 brains=gg shotguns=r rolls=1", "--explain", "--rules=team-2")],
  ];
  const lines = answers.map(([type, answer]) => `(${JSON.stringify(answer)}) satisfies solver.${type};`);
  writeFileSync("answers.mts", ['import type * as solver from "zombie-dice-solver";', ...lines].join("\n"));
  assertCompiles("answers.mts", "nodenext");
});
