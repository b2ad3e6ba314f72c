import { chance } from "./chance.js";

addEventListener("message", async ({ data: players }) => postMessage(await chance(players)));
