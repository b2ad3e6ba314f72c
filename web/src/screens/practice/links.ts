// A round's address holds its theme, its seed and its rules, so that a friend gets the same positions.

import { isMeant, type Settings } from "../../library";
import { linkTo } from "../../route";

export function linkToNewRound(theme: string, settings: Settings): string {
  const seed = crypto.getRandomValues(new Uint32Array(1))[0];
  return linkTo(`practice/${theme}/${seed}`, new URLSearchParams(settings));
}

export function settingsIn(parameters: URLSearchParams): Settings {
  return [...parameters].filter(([key]) => isMeant(key, []));
}
