// A question as the parameters of a link. Any parameter that is not the question's own is a setting of the rules.
import type { Query, Settings } from "./library";

export interface Question {
  settings: Settings;
  query: Query;
}

const OWN_KEYS = ["scores", "turn", "rolled", "discards", "counts", "total", "blasts", "rolls", "bus"];

export const NO_DICE = {
  dice: [],
  discards: [],
  total: undefined,
  blasts: undefined,
  rolls: undefined,
  bus: undefined,
} satisfies Partial<Query>;

function wholeNumber(key: string, text: string): number {
  if (!/^\d{1,10}$/.test(text.trim()) || Number(text) >= 2 ** 32) {
    throw new Error(`\`${key}\` takes whole numbers, not \`${text}\``);
  }
  return Number(text);
}

/** It throws if a number cannot be read. */
export function readQuestion(parameters: URLSearchParams): Question {
  const words = (key: string): string[] => parameters.get(key)?.split(/[ ,]/).filter(Boolean) ?? [];
  const count = (key: string): number | undefined =>
    parameters.has(key) ? wholeNumber(key, parameters.get(key) ?? "") : undefined;
  const scores = parameters.has("scores")
    ? words("scores").map((text) => wholeNumber("scores", text))
    : [0, 0];
  const turn = count("turn") ?? 1;
  if (turn < 1 || turn > scores.length) throw new Error(`there is no player ${turn} to take the turn`);
  return {
    settings: [...parameters].filter(([key]) => !OWN_KEYS.includes(key)),
    query: {
      scores,
      mover: turn - 1,
      dice: words("rolled"),
      discards: words("discards"),
      isCountsOnly: parameters.has("counts"),
      total: count("total"),
      blasts: count("blasts"),
      rolls: count("rolls"),
      bus: parameters.get("bus") ?? undefined,
    },
  };
}

export function writeQuestion({ settings, query }: Question): URLSearchParams {
  const own = {
    scores: query.scores.join(","),
    turn: query.mover + 1,
    rolled: query.dice.join(",") || undefined,
    discards: query.discards.join(",") || undefined,
    counts: query.isCountsOnly ? "only" : undefined,
    total: query.total,
    blasts: query.blasts,
    rolls: query.rolls,
    bus: query.bus,
  };
  const given = Object.entries(own).filter(([, value]) => value !== undefined);
  return new URLSearchParams([...settings, ...given.map(([key, value]) => [key, String(value)])]);
}

/** The same question for so many players. */
export function withPlayers(query: Query, players: number): Query {
  const scores = Array.from({ length: players }, (_, seat) => query.scores[seat] ?? 0);
  return { ...query, scores, mover: Math.min(query.mover, players - 1) };
}
