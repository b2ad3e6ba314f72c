// The README's program and the example server, as they are shipped.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { ask, PACKAGE } from "./checkout.mjs";

test("the README's program prints what its comments say", () => {
  const [, program] = readFileSync(`${PACKAGE}/README.md`, "utf8").match(/```js\n(.*?)```/s);
  writeFileSync("readme.mjs", program);
  const promised = [...program.matchAll(/^console\.log.* \/\/ (.*)$/gm)].map(([, comment]) => comment);
  const printed = execFileSync(process.execPath, ["readme.mjs"], { encoding: "utf8" });
  const lines = printed.trim().split("\n");
  assert.equal(lines.length, promised.length);
  for (const [place, line] of lines.entries()) {
    const start = promised[place].replace(/\.\.\.$/, "");
    assert.ok(line.startsWith(start), `"${line}" starts with "${start}"`);
  }
});

test("the server advises, plays and refuses", { timeout: 300_000 }, async (context) => {
  copyFileSync(`${PACKAGE}/examples/server.mjs`, "server.mjs");
  const env = { ...process.env, PORT: "0" };
  const server = spawn(process.execPath, ["server.mjs"], { env, stdio: ["ignore", "pipe", "inherit"] });
  context.after(() => server.kill());
  const [address] = await once(server.stdout, "data");
  const post = async (path, body) => {
    const response = await fetch(new URL(path, String(address)), { method: "POST", body });
    return { status: response.status, ...(await response.json()) };
  };

  const position = "5,7,2 turn=1 brains=ggy shotguns=r feet=g";
  const expected = ask(position, "--rules=official");
  const body = JSON.stringify(position);
  assert.equal((await post("/advice", body)).best, expected.best);
  assert.match((await post("/why", body)).explain.reason, /^Roll\b/);
  assert.deepEqual(await post("/bot/best", body), { status: 200, action: expected.best });

  const impossible = await post("/advice", '{"scores":[5]}');
  assert.deepEqual([impossible.status, impossible.code], [400, "position"]);
  assert.equal((await post("/advice", "{")).status, 400);
  assert.equal((await post("/advice", JSON.stringify(position.padEnd(20_000)))).status, 400);
  assert.equal((await post("/elsewhere", body)).status, 404);
});
