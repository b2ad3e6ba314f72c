// Prints the chance for three players from a worker thread of Node.
import { isMainThread, Worker } from "node:worker_threads";
import { chance } from "./chance.js";

if (isMainThread) new Worker(new URL(import.meta.url));
else console.log(await chance(3));
