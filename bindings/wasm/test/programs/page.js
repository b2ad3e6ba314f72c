// Gives the test two ways to ask: on the page's own thread, and in a worker.
import { chance } from "./chance.js";

globalThis.onThePage = chance;
globalThis.inAWorker = (players) => {
  // Vite finds a worker by this form. esbuild's default output has no `import.meta.url`, and keeps the file's name.
  const worker = import.meta.url
    ? new Worker(new URL("./worker.js", import.meta.url), { type: "module" })
    : new Worker("assets/worker.js");
  worker.postMessage(players);
  return new Promise((resolve, reject) => {
    worker.addEventListener("message", ({ data }) => resolve(data));
    worker.addEventListener("error", ({ message }) => reject(new Error(message)));
  });
};
