// Hands jobs to the worker one at a time, and stops it when nobody wants what it is doing.
import { signal } from "@preact/signals";
import { proxy, type Remote, wrap } from "comlink";
import { compile } from "../builds";
import { type Outcome, problemOf } from "../outcome";
import type { Input, Job, Methods, Output, Progress, Setting } from "./worker";

export const STOPPED = "Advice is paused, since its working out was stopped.";
const OUT_OF_MEMORY = "This device ran out of memory for these rules.";
const NO_WORKER = "The solver could not be loaded. Check the connection.";
/** A job that is no longer wanted gets this long to end, since a new worker must prepare the rules again. */
const GRACE_MILLISECONDS = 1500;

/** What the worker is doing, if anything. */
export const progress = signal<Progress | undefined>(undefined);
/** Whether to spend time on an exact answer where an estimate is to hand. */
export const insistsOnExact = signal(false);
/** The setting whose work was cancelled. Nothing is worked out under it until the user asks again. */
const paused = signal<string | undefined>(undefined);
export const retries = signal(0);

let compiled: WebAssembly.Module;
let thread: { worker: Worker; methods: Remote<Methods> };
let running: { setting: string; send: () => void; fail: (error: Error) => void } | undefined;
let isBroken = false;
let isSpeedingUp = false;
/** The setting of the latest job to be asked for. */
let wanted: string | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** A quarter of the device's memory. Phones that do not tell it are known to end a tab at about 400 MB. */
function usableMemory(): number {
  const gigabytes = (navigator as { deviceMemory?: number }).deviceMemory;
  if (gigabytes) return Math.min(gigabytes / 4, 2) * 1e9;
  return navigator.maxTouchPoints > 0 ? 300e6 : 2e9;
}

export function startSolver(library: WebAssembly.Module): void {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const methods = wrap<Methods>(worker);
  const show = (report: Progress): void => {
    if (running && thread.worker === worker) progress.value = report;
    if (report.isSlow) void speedUp();
  };
  // A worker that failed to load answers nothing, so the next job has to start another.
  worker.addEventListener("error", () => {
    isBroken = true;
    running?.fail(new Error(NO_WORKER));
  });
  [compiled, thread, isBroken] = [library, { worker, methods }, false];
  void methods.start(library, usableMemory(), proxy(show));
}

function restart(): void {
  thread.worker.terminate();
  startSolver(compiled);
}

/** Moves to the fast build, and begins the job at hand again there. Without it the small one will do. */
async function speedUp(): Promise<void> {
  if (isSpeedingUp) return;
  isSpeedingUp = true;
  const fast = await compile("fast").catch(() => undefined);
  if (!fast) return;
  compiled = fast;
  restart();
  running?.send();
}

function abandon(): void {
  running?.fail(new Error(STOPPED));
  restart();
}

export function cancel(): void {
  // Cancelling an exact answer goes back to the estimate.
  if (insistsOnExact.value) insistsOnExact.value = false;
  else paused.value = running?.setting;
  abandon();
}

export function retry(): void {
  paused.value = undefined;
  retries.value += 1;
}

async function run<J extends Job>(
  job: J,
  input: Input<J>,
  setting: Setting,
  unwanted: AbortSignal,
): Promise<Outcome<Output<J>>> {
  const key = JSON.stringify(setting);
  if (unwanted.aborted || paused.value === key) return { problem: STOPPED };
  if (isBroken) restart();
  let graceTimer: ReturnType<typeof setTimeout> | undefined;
  const giveUpSoon = (): void => {
    // Whatever is asked next under the same rules needs them prepared, or solved, too.
    const isStillUseful = (): boolean => wanted === key && progress.value?.work !== "advising";
    graceTimer = setInterval(() => isStillUseful() || abandon(), GRACE_MILLISECONDS);
  };
  unwanted.addEventListener("abort", giveUpSoon);
  progress.value = { work: "advising" };
  try {
    const value = await new Promise((resolve, fail) => {
      const send = (): void =>
        void thread.methods.run(job, input, setting, !insistsOnExact.value).then(resolve, fail);
      running = { setting: key, send, fail };
      send();
    });
    return { value: value as Output<J> };
  } catch (error) {
    // The library does not panic, so a trap means that memory could not grow.
    const hasTrapped = error instanceof Error && ["RuntimeError", "RangeError"].includes(error.name);
    if (hasTrapped) restart();
    return { problem: hasTrapped ? OUT_OF_MEMORY : problemOf(error) };
  } finally {
    unwanted.removeEventListener("abort", giveUpSoon);
    clearInterval(graceTimer);
    [running, progress.value] = [undefined, undefined];
  }
}

export function solve<J extends Job>(
  job: J,
  input: Input<J>,
  setting: Setting,
  unwanted: AbortSignal,
): Promise<Outcome<Output<J>>> {
  wanted = JSON.stringify(setting);
  const outcome = queue.then(() => run(job, input, setting, unwanted));
  queue = outcome;
  return outcome;
}

export function solverIsIdle(): Promise<unknown> {
  return queue;
}
