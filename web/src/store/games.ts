// The games on this device. Each has a key of its own, so tabs that keep different games never meet.
import { computed, signal } from "@preact/signals";
import { attempt } from "../outcome";
import { hasUnsavedAttempts } from "./attempts";

const PREFIX = "zombie-dice/game/";
/** Raise it when the stored form changes, and keep reading the old one. */
const VERSION = 1;

export interface StoredGame {
  version: number;
  /** The text of the command line's record. */
  record: string;
  /** Milliseconds since 1970. */
  updated: number;
  hidesAdvice: boolean;
}

/** A game, or the text of an entry that cannot be read, which is left as it is. */
export type Entry = { game: StoredGame } | { game?: undefined; text: string; problem: string };

const entries = signal<ReadonlyMap<string, Entry>>(new Map());
/** The games whose latest moves are only in memory. */
const unsaved = signal<ReadonlySet<string>>(new Set());
const refusal = signal<"full" | "blocked">("blocked");

const PRACTICE_UNSAVED =
  "This browser is not saving your practice. Export everything under Review before you close the page.";

export const storageProblem = computed<string | undefined>(() => {
  if (unsaved.value.size === 0) return hasUnsavedAttempts.value ? PRACTICE_UNSAVED : undefined;
  const cause = refusal.value === "full" ? "This browser's storage is full" : "This browser blocks storage";
  return `${cause}, so the game is not being saved. You can play on, but export it before you close the page.`;
});

/** The latest first. */
export const allGames = computed<[string, Entry][]>(() =>
  [...entries.value].sort(([, one], [, other]) => (other.game?.updated ?? 0) - (one.game?.updated ?? 0)),
);

export function entryOf(id: string): Entry | undefined {
  return entries.value.get(id);
}

export function textOf(entry: Entry): string {
  return entry.game ? entry.game.record : entry.text;
}

function parse(text: string): Entry {
  const game = attempt((): Partial<StoredGame> | null => JSON.parse(text)).value;
  if (game?.version === VERSION && typeof game.record === "string" && typeof game.updated === "number") {
    return { game: game as StoredGame };
  }
  const isNewer = (game?.version ?? 0) > VERSION;
  const problem = isNewer
    ? "A newer version of this page saved this game. Close all its tabs and open it again."
    : "This stored game is damaged.";
  return { text, problem };
}

function hold(id: string, entry: Entry | undefined, isSaved: boolean): void {
  const [held, waiting] = [new Map(entries.value), new Set(unsaved.value)];
  if (entry) held.set(id, entry);
  else held.delete(id);
  if (isSaved) waiting.delete(id);
  else waiting.add(id);
  [entries.value, unsaved.value] = [held, waiting];
}

/** Takes up whatever another tab has done to a game. */
function refresh(id: string): void {
  const { value: text } = attempt(() => localStorage.getItem(PREFIX + id));
  if (text !== undefined && !unsaved.value.has(id)) hold(id, text === null ? undefined : parse(text), true);
}

function refreshAll(): void {
  const keys = attempt(() => Object.keys(localStorage)).value ?? [];
  const ids = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  new Set([...ids, ...entries.value.keys()]).forEach(refresh);
}

function write(id: string, game: StoredGame): void {
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(game));
    hold(id, { game }, true);
  } catch (error) {
    refusal.value = error instanceof Error && error.name === "QuotaExceededError" ? "full" : "blocked";
    hold(id, { game }, false);
  }
}

export function addGame(record: string, hidesAdvice: boolean): string {
  const id = Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
  write(id, { version: VERSION, record, updated: Date.now(), hidesAdvice });
  // Browsers may otherwise clear the games when they run short of space. Firefox asks the user, so once is enough.
  if (entries.value.size === 1) navigator.storage?.persist?.().catch(() => {});
  return id;
}

/** The id of a game with just this record, if there is one. */
export function findGame(record: string): string | undefined {
  return allGames.value.find(([, entry]) => textOf(entry) === record)?.[0];
}

/**
 * Takes in a game as another device stored it, and returns whether that added anything. Of one game the further
 * state is kept. If it went on differently on the two, both are kept.
 */
export function mergeGame(id: string, stored: string): boolean {
  refresh(id);
  const entry = parse(stored);
  const here = entryOf(id);
  const text = textOf(entry);
  if (here && textOf(here).startsWith(text)) return false;
  if (here && !text.startsWith(textOf(here))) return mergeGame(`${id}x`, stored);

  if (entry.game) write(id, entry.game);
  else hold(id, entry, !attempt(() => localStorage.setItem(PREFIX + id, stored)).problem);
  return true;
}

/** Changes a game, unless another tab has moved it on from the record that was `seen`. Returns whether it did. */
export function updateGame(id: string, seen: string, change: Partial<StoredGame>): boolean {
  refresh(id);
  const game = entryOf(id)?.game;
  if (game?.record !== seen) return false;
  write(id, { ...game, ...change, updated: Date.now() });
  return true;
}

/** Deletes a game, unless another tab has moved it on from the text that was `seen`. Returns whether it is gone. */
export function deleteGame(id: string, seen: string): boolean {
  refresh(id);
  const entry = entryOf(id);
  if (entry && textOf(entry) !== seen) return false;
  attempt(() => localStorage.removeItem(PREFIX + id));
  hold(id, undefined, true);
  for (const [other, { game }] of entries.value) {
    if (game && unsaved.value.has(other)) write(other, game);
  }
  return true;
}

refreshAll();
addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && refresh(key.slice(PREFIX.length)));
// A tab that was asleep has missed those events.
addEventListener("visibilitychange", refreshAll);
addEventListener("beforeunload", (event) => unsaved.value.size > 0 && event.preventDefault());
