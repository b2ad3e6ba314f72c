// The address after `#` says what is shown, so that links and Back work on any static host.
import { signal } from "@preact/signals";

export interface Route {
  path: string[];
  parameters: URLSearchParams;
}

function present(): Route {
  // A messenger may add its own parameter after either mark, whatever the link has already.
  const [path = "", ...query] = location.hash.slice(1).split(/[?&]/);
  return { path: path.split("/").filter(Boolean), parameters: new URLSearchParams(query.join("&")) };
}

export const route = signal<Route>(present());

let shownHash = location.hash;

/** The browser also reports the changes that the page made itself, and those are drawn already. */
function catchUp(): void {
  if (location.hash === shownHash) return;
  shownHash = location.hash;
  route.value = present();
}

addEventListener("hashchange", catchUp);

/** An open sheet has a step of its own in the history, with the same address as the one under it. */
const SHEET = "sheet";
const UNDER_A_SHEET = "under a sheet";

export function letBackCloseASheet(): void {
  if (history.state === SHEET) return;
  history.replaceState(UNDER_A_SHEET, "");
  history.pushState(SHEET, "");
}

addEventListener("popstate", () => {
  if (history.state !== UNDER_A_SHEET || location.hash !== shownHash) return;
  const sheet = document.querySelector<HTMLDialogElement>("dialog[open]");
  // If the sheet was closed in another way, this Back was meant for the screen.
  if (sheet) sheet.close();
  else history.back();
});

export function linkTo(path: string, parameters = new URLSearchParams()): string {
  const query = parameters.toString().replaceAll("%2C", ",").replaceAll("%3A", ":");
  return `#/${path}${query ? `?${query}` : ""}`;
}

export function go(link: string): void {
  // The step that a sheet added has served its purpose.
  if (history.state === SHEET) location.replace(link);
  else location.assign(link);
  catchUp();
}

/** Goes there without adding a step for Back. */
export function redirect(link: string): void {
  location.replace(link);
  catchUp();
}
