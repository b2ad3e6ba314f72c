import { type Step, takeStep } from "../../library";
import { attempt } from "../../outcome";
import { updateGame } from "../../store/games";
import type { OpenGame } from "../../store/views";

const MOVED_ON =
  "This game has moved on in another tab. It is now up to date here; enter that again if it is missing.";

/** Takes a step and stores the game. It returns why not, if it cannot. */
export function commitStep({ id, stored }: OpenGame, step: Step): string | undefined {
  const { value: record, problem } = attempt(() => takeStep(stored.record, step));
  if (record === undefined) return problem;
  return updateGame(id, stored.record, { record }) ? undefined : MOVED_ON;
}

export interface Controls {
  game: OpenGame;
  onStep: (step: Step) => void;
}
