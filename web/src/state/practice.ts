// The round of practice that is under way.

import type { Settings } from "../library";

/** A position, in the library's text form, with its rules. */
export interface Place {
  settings: Settings;
  position: string;
}

export interface Answered extends Place {
  action: string;
  isRight: boolean;
}

export interface Round {
  /** The address of the round, which says which positions it has. */
  link: string;
  answers: Answered[];
  /** The number of the position on the screen, from 0. */
  shown: number;
  /** For a round of one's own mistakes. */
  places?: Place[];
}

export const MISTAKES = "mistakes";

/** A position's text starts with its scores. */
export function playersAt({ position }: Place): number {
  return position.split(" ")[0]?.split(",").length ?? 2;
}
