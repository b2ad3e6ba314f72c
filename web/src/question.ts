// A question as the parameters of a link. Others are settings of the rules, or are none of the page's business.
import { isMeant, type Query, type Settings } from "./library";

export interface Question {
  settings: Settings;
  query: Query;
}

const OWN_KEYS = [
  ...["scores", "turn", "rolled", "discards", "unsure", "counts"],
  ...["total", "blasts", "added_brains", "added_blasts", "rolls", "bus"],
];
/** Passing over one of these, or a slip for one, would answer another question than was meant. */
const LIKELY_KEYS = [...OWN_KEYS, "rules", "with", "set", "players", "mover", "position"];

export const NO_COUNTS = {
  total: undefined,
  blasts: undefined,
  addedBrains: undefined,
  addedBlasts: undefined,
} satisfies Partial<Query>;

export const NO_DICE = {
  dice: [],
  discards: [],
  unsure: undefined,
  ...NO_COUNTS,
  rolls: undefined,
  bus: undefined,
} satisfies Partial<Query>;

function wholeNumber(key: string, text: string): number {
  if (!/^\d{1,10}$/.test(text.trim()) || Number(text) >= 2 ** 32) {
    throw new Error(`\`${key}\` takes whole numbers, not \`${text}\``);
  }
  return Number(text);
}

/** What is added to the dice. It may be negative, and it stands in place of the parameter `whole`. */
function amount(parameters: URLSearchParams, key: string, whole: string): number | undefined {
  const text = parameters.get(key);
  if (text === null) return undefined;
  if (parameters.has(whole)) throw new Error(`give \`${key}\` or \`${whole}\`, but not both`);
  if (isCountsOnly(parameters.get("counts")))
    throw new Error(`with only counts, give \`${whole}\` and not \`${key}\``);
  if (!/^-?\d{1,9}$/.test(text.trim())) throw new Error(`\`${key}\` takes whole numbers, not \`${text}\``);
  return Number(text);
}

function isCountsOnly(text: string | null): boolean {
  const word = text?.trim().toLowerCase() ?? "no";
  if (["no", "false", "off", "0"].includes(word)) return false;
  if (["only", "", "yes", "true", "on", "1"].includes(word)) return true;
  throw new Error(`\`counts\` is \`only\` or \`no\`, not \`${text}\``);
}

/** It throws if a parameter cannot be read. */
export function readQuestion(parameters: URLSearchParams): Question {
  const repeated = OWN_KEYS.find((key) => new Set(parameters.getAll(key)).size > 1);
  if (repeated) throw new Error(`\`${repeated}\` is given twice`);
  const words = (key: string): string[] => parameters.get(key)?.split(/[ ,]/).filter(Boolean) ?? [];
  const count = (key: string): number | undefined =>
    parameters.has(key) ? wholeNumber(key, parameters.get(key) ?? "") : undefined;
  const scores = parameters.has("scores")
    ? words("scores").map((text) => wholeNumber("scores", text))
    : [0, 0];
  const turn = count("turn") ?? 1;
  if (turn < 1 || turn > scores.length) throw new Error(`there is no player ${turn} to take the turn`);
  return {
    settings: [...parameters].filter(([key]) => !OWN_KEYS.includes(key) && isMeant(key, LIKELY_KEYS)),
    query: {
      scores,
      mover: turn - 1,
      dice: words("rolled"),
      discards: words("discards"),
      unsure: words("unsure"),
      isCountsOnly: isCountsOnly(parameters.get("counts")),
      total: count("total"),
      blasts: count("blasts"),
      addedBrains: amount(parameters, "added_brains", "total"),
      addedBlasts: amount(parameters, "added_blasts", "blasts"),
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
    unsure: query.unsure?.join(",") || undefined,
    counts: query.isCountsOnly ? "only" : undefined,
    total: query.total,
    blasts: query.blasts,
    added_brains: query.addedBrains,
    added_blasts: query.addedBlasts,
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
