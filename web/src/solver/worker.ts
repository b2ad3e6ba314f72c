// The thread in which everything slow happens.
import { expose } from "comlink";
import { download, Stalled } from "../download";
import { type Device, instantiate, type Settings, Solver } from "../library";
import { installedTable, supplyTable } from "./tables";

export interface Progress {
  work: string;
  /** From 0 to 1, where that is known. */
  done?: number;
  /** Whether it has gone on for long enough to be worth the fast build. */
  isSlow?: boolean;
  /** Whether a download was given up, since nothing more came. */
  hasStalled?: boolean;
}

/** What an answer is worked out under. */
export interface Setting {
  settings: Settings;
  /** Each number of players that it needs a table for. */
  sizes: number[];
}

export type Job =
  | "ask"
  | "standing"
  | "why"
  | "moveForBot"
  | "review"
  | "boundary"
  | "puzzle"
  | "due"
  | "judge"
  | "standings";
export type Input<J extends Job> = Parameters<Solver[J]>[0];
export type Output<J extends Job> = ReturnType<Solver[J]>;

const MILLISECONDS_BETWEEN_REPORTS = 100;
const SLOW_MILLISECONDS = 500;

let started: Promise<Device>;
let busySince = 0;
let show: (progress: Progress) => unknown;
let present: { rules: string; solver: Solver } | undefined;

function device(usableMemory: number, keepTable: Device["keepTable"]): Device {
  let [reportedAt, reportedWork] = [0, ""];
  return {
    keepTable,
    usableMemory: () => usableMemory,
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

/** Fetches the tables of one job. Once a download has stalled, it waits for no other. */
function tableFetcher(mayDownload: boolean): (url: string) => Promise<Uint8Array<ArrayBuffer>> {
  let hasStalled = !mayDownload;
  return async (url) => {
    if (hasStalled) return installedTable(url);
    show({ work: "fetching" });
    try {
      return await download(url);
    } catch (error) {
      hasStalled = error instanceof Stalled;
      // The page must know of a stall before it has the answer, or its next job would wait again.
      await show({ work: "advising", hasStalled });
      throw error;
    }
  };
}

const methods = {
  /** The page keeps what is solved here, since this thread may be busy until it is ended. */
  async start(
    compiled: WebAssembly.Module,
    usableMemory: number,
    onProgress: (progress: Progress) => void,
    onSolved: Device["keepTable"],
  ): Promise<void> {
    show = onProgress;
    const keepTable: Device["keepTable"] = (key, bytes) => void onSolved(key, bytes);
    started = instantiate({ module_or_path: compiled }).then(() => device(usableMemory, keepTable));
    await started;
  },

  async run(
    job: Job,
    input: unknown,
    { settings, sizes }: Setting,
    prefersEstimates: boolean,
    mayDownload: boolean,
  ): Promise<unknown> {
    const host = await started;
    busySince = performance.now();
    const solver = solverFor(settings, host);
    const fetchTable = tableFetcher(mayDownload);
    // The table for two players speeds any game up.
    for (const players of new Set([2, ...sizes])) await supplyTable(solver, players, fetchTable);
    busySince = performance.now();
    solver.preferEstimates(prefersEstimates);
    return solver[job](input as never);
  },
};

export type Methods = typeof methods;
expose(methods);
