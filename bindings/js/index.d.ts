export type Action = "roll" | "stop" | "bus";

/** A number for each kind of die, such as `{ green: 2, red: 1 }`. A kind that is left out has none. */
export type ByKind = Readonly<Record<string, number>>;

/** A moment at which a player decides. The dice that are in none of its places are the brains. */
export interface Position {
  /** Both banked scores, starting with the player who began the game or, in a tiebreak, that round. */
  scores: readonly number[];
  /** The mover's place in `scores`: 1 or 2. It may be left out for 1, unless the rules tell the seats apart. */
  turn?: number | null;
  /** The place in `scores` of the player who began, if that is not the first. */
  first?: number | null;
  /** The turn's total, with the brains whose dice have gone back in the cup. */
  brains?: number | null;
  shotguns?: ByKind | null;
  feet?: ByKind | null;
  /** It may be left out at the start of a turn. */
  cup?: ByKind | null;
  /** The rolls made so far, only where the rules limit them. */
  rolls?: number | null;
  /** The blasts taken, if that is not one for each shotgun die. */
  blasts?: number | null;
  helmet?: boolean | null;
  drink?: boolean | null;
  /** The brains that a rescue would take back from the Hunk, the Hottie or Santa. */
  eaten?: ByKind | null;
  bus?: "waiting" | "aboard" | "gone" | null;
}

/** A best action for every position of one set of rules. */
export interface Policy {
  /** The rules that it plays, as the text of a rules file. */
  readonly rules: string;
  /** The full cup. */
  readonly dice: ByKind;
  /** A best action. It throws a `PolicyError` if no play reaches the position. */
  bestAction(position: Position): Action;
  /** Whether that is anything but to stop. */
  shouldRoll(position: Position): boolean;
}

/** The last five name a detail of the position that the rules lack, or that does not fit its dice. */
export type PolicyErrorCode =
  | "not-a-policy"
  | "newer-format"
  | "damaged"
  | "no-address"
  | "position"
  | "scores"
  | "dice"
  | "brains"
  | "rolls"
  | "blasts"
  | "gift"
  | "bus"
  | "eaten";

/** Why a file or a position was refused. */
export class PolicyError extends Error {
  readonly code: PolicyErrorCode;
}

/** Checks a compact policy. It throws a `PolicyError` if the bytes are no policy, or are cut short or damaged. */
export function loadPolicy(bytes: Uint8Array): Policy;

/**
 * Where the policies that come with this package are, for `readFile` or `fetch`. In a bundle that has no
 * `import.meta.url`, reading one throws a `PolicyError`.
 */
export const shipped: { readonly common: URL; readonly official: URL };
