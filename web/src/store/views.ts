// Stored games as the library sees them.
import { type GameView, viewGame } from "../library";
import { attempt, type Outcome } from "../outcome";
import { allGames, type Entry, type StoredGame } from "./games";

/** A game with real dice is scored, and one with a seed is played. */
export type Mode = "score" | "play";

export interface OpenGame {
  id: string;
  stored: StoredGame;
  view: GameView;
  mode: Mode;
}

const opened = new WeakMap<Entry, Outcome<OpenGame>>();

export function openGame(id: string, entry: Entry | undefined): Outcome<OpenGame> {
  if (!entry)
    return { problem: "That game is not on this device. Export it where it was played, and import it here." };
  if (!entry.game) return { problem: entry.problem };
  const open = (stored: StoredGame): OpenGame => {
    const view = viewGame(stored.record);
    return { id, stored, view, mode: view.seed === undefined ? "score" : "play" };
  };
  const outcome = opened.get(entry) ?? attempt(() => open(entry.game));
  opened.set(entry, outcome);
  return outcome;
}

export function latestGame(mode: Mode): OpenGame | undefined {
  for (const [id, entry] of allGames.value) {
    const game = openGame(id, entry).value;
    if (game?.mode === mode) return game;
  }
  return undefined;
}
