import { type Action, type Advisor, createAdvisor, type Position, SolverError } from "zombie-dice-solver";

const advisor: Advisor = await createAdvisor({ rules: "official", timeLimit: 0.2, memoryLimit: 200e6 });
const position: Position = { scores: [5, 7, 2], turn: 1, brains: 3, shotguns: { red: 1 }, cup: "3g3y2r" };
await advisor.prepare(3);

export const chances: number[] = (await advisor.advise(position)).chances;
export const bound: number | null = (await advisor.advise("5,7 turn=1")).error_bound;
export const reason: string = (await advisor.explain(position)).explain.reason;
export const action: Action = await advisor.bot("easy").act({ scores: [5, 7] as const, turn: null });

export function isBadPosition(error: unknown): boolean {
  return error instanceof SolverError && error.code === "position";
}

// @ts-expect-error: a position needs its scores.
await advisor.advise({ turn: 1 });
// @ts-expect-error: the dice in the cup need their kinds.
await advisor.advise({ scores: [5, 7], cup: 8 });
// @ts-expect-error: only `explain` gives the reasons.
(await advisor.advise(position)).explain;
// @ts-expect-error: there is no such option.
await createAdvisor({ timeout: 200 });
// @ts-expect-error: there is no such code.
new SolverError("impossible", "");
