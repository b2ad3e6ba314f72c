// The thread in which everything slow happens.
import { expose } from "comlink";
import { type Device, instantiate, type Settings, Solver } from "../library";
import { keepTable, supplyTable } from "./tables";

export interface Progress {
  work: string;
  /** From 0 to 1, where that is known. */
  done?: number;
  /** Whether it has gone on for long enough to be worth the fast build. */
  isSlow?: boolean;
}

/** What an answer is worked out under. */
export interface Setting {
  settings: Settings;
  /** Each number of players that it needs a table for. */
  sizes: number[];
}

export type Job = "ask" | "standing" | "why" | "moveForBot" | "review" | "boundary";
export type Input<J extends Job> = Parameters<Solver[J]>[0];
export type Output<J extends Job> = ReturnType<Solver[J]>;

const MILLISECONDS_BETWEEN_REPORTS = 100;
const SLOW_MILLISECONDS = 500;

let started: Promise<Device>;
let busySince = 0;
let show: (progress: Progress) => void;
let present: { rules: string; solver: Solver } | undefined;

function device(usableMemory: number): Device {
  let [reportedAt, reportedWork] = [0, ""];
  return {
    keepTable,
    usableMemory: () => usableMemory,
    milliseconds: () => performance.now(),
    report(work, done) {
      if (work === reportedWork && performance.now() < reportedAt + MILLISECONDS_BETWEEN_REPORTS) return;
      [reportedAt, reportedWork] = [performance.now(), work];
      show({ work, done, isSlow: reportedAt > busySince + SLOW_MILLISECONDS });
    },
  };
}

/** Only one solver is kept, since the largest take hundreds of megabytes. */
function solverFor(settings: Settings, host: Device): Solver {
  const rules = JSON.stringify(settings);
  if (present?.rules !== rules) {
    present?.solver.free();
    present = undefined;
    present = { rules, solver: new Solver(settings, host) };
  }
  return present.solver;
}

const methods = {
  start(compiled: WebAssembly.Module, usableMemory: number, onProgress: (progress: Progress) => void): void {
    show = onProgress;
    started = instantiate({ module_or_path: compiled }).then(() => device(usableMemory));
  },

  async run(
    job: Job,
    input: unknown,
    { settings, sizes }: Setting,
    prefersEstimates: boolean,
  ): Promise<unknown> {
    const host = await started;
    busySince = performance.now();
    const solver = solverFor(settings, host);
    // The table for two players speeds any game up.
    for (const players of new Set([2, ...sizes]))
      await supplyTable(solver, players, () => show({ work: "fetching" }));
    busySince = performance.now();
    solver.preferEstimates(prefersEstimates);
    return solver[job](input as never);
  },
};

export type Methods = typeof methods;
expose(methods);
