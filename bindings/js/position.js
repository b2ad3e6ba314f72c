// From a position as a caller gives it to the counts that a file's index reads.
import { PolicyError } from "./error.js";

/** @import { ByKind, Position } from "./index.d.ts" */

/**
 * @typedef {object} Counted
 * @property {number} seat 0 if the mover began the game, and otherwise 1.
 * @property {number} own
 * @property {number} rival
 * @property {number} brains
 * @property {number[][]} parts Shotguns, feet, cup, eaten and extras.
 */

const KEYS = "scores turn first brains shotguns feet cup rolls blasts helmet drink eaten bus".split(" ");
const BUS_STATES = ["waiting", "aboard", "gone"];

/** @type {(problem: string) => PolicyError} */
function unreadable(problem) {
  return new PolicyError("position", problem);
}

/** @type {(key: string, value: unknown) => number} */
function whole(key, value) {
  if (typeof value === "number" && Number.isSafeInteger(value) && value >= 0) return value;
  throw unreadable(`\`${key}\` takes whole numbers, none negative`);
}

/** @type {(key: string, value: unknown) => boolean} */
function flag(key, value) {
  if (typeof value === "boolean") return value;
  throw unreadable(`\`${key}\` is true or false`);
}

/** @type {(key: string, value: unknown) => number} */
function placeOf(key, value) {
  if (value === 1 || value === 2) return value - 1;
  throw new PolicyError("scores", `\`${key}\` is 1 or 2`);
}

/** @type {(key: string, dice: ByKind, kinds: string[]) => number[]} */
function byKind(key, dice, kinds) {
  if (Object.prototype.toString.call(dice) !== "[object Object]")
    throw unreadable(`\`${key}\` takes dice by kind, such as {"green": 2}`);
  const counts = kinds.map(() => 0);
  for (const [name, count] of Object.entries(dice)) {
    const kind = kinds.indexOf(name);
    if (kind < 0)
      throw new PolicyError("dice", `these rules have no \`${name}\` dice, only ${kinds.join(", ")}`);
    counts[kind] = whole(key, count);
  }
  return counts;
}

/** @type {(position: Position, shotguns: number[]) => number[]} */
function extrasOf(position, shotguns) {
  const shotgunDice = shotguns.reduce((sum, count) => sum + count, 0);
  const moreBlasts = whole("blasts", position.blasts ?? shotgunDice) - shotgunDice;
  const gift =
    Number(flag("helmet", position.helmet ?? false)) + 2 * Number(flag("drink", position.drink ?? false));
  const bus = BUS_STATES.indexOf(position.bus ?? "waiting");
  if (bus < 0) throw unreadable(`\`bus\` is one of ${BUS_STATES.join(", ")}`);
  return [moreBlasts, gift, bus, whole("rolls", position.rolls ?? 0)];
}

/** @type {(position: Position, fullCup: ByKind, seatsDiffer: boolean) => Counted} */
export function countsOf(position, fullCup, seatsDiffer) {
  if (!Array.isArray(position?.scores)) throw unreadable("a position is an object with a list of `scores`");
  const unknown = Object.keys(position).find((key) => !KEYS.includes(key));
  if (unknown) throw unreadable(`unknown key \`${unknown}\` (known: ${KEYS.join(", ")})`);
  if (position.scores.length !== 2)
    throw new PolicyError("scores", "a policy is for two sides, so give two scores");
  if (seatsDiffer && position.turn == null)
    throw unreadable("`turn` must be given: these rules tell the seats apart");

  const kinds = Object.keys(fullCup);
  const mover = placeOf("turn", position.turn ?? 1);
  const brains = whole("brains", position.brains ?? 0);
  const shotguns = byKind("shotguns", position.shotguns ?? {}, kinds);
  const feet = byKind("feet", position.feet ?? {}, kinds);
  const eaten = byKind("eaten", position.eaten ?? {}, kinds);
  const extras = extrasOf(position, shotguns);
  const isUnderWay = [brains, ...shotguns, ...feet, ...extras].some(Boolean);
  if (isUnderWay && position.cup == null) throw unreadable("`cup` must be given: the turn is under way");
  return {
    seat: mover === placeOf("first", position.first ?? 1) ? 0 : 1,
    own: whole("scores", position.scores[mover]),
    rival: whole("scores", position.scores[1 - mover]),
    brains,
    parts: [shotguns, feet, byKind("cup", position.cup ?? fullCup, kinds), eaten, extras],
  };
}
