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

export function linkTo(path: string, parameters = new URLSearchParams()): string {
  const query = parameters.toString().replaceAll("%2C", ",").replaceAll("%3A", ":");
  return `#/${path}${query ? `?${query}` : ""}`;
}

export function go(link: string): void {
  location.assign(link);
  catchUp();
}

/** Goes there without adding a step for Back. */
export function redirect(link: string): void {
  location.replace(link);
  catchUp();
}
