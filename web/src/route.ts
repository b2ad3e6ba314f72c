// The address after `#` says what is shown, so that links and Back work on any static host.
import { signal } from "@preact/signals";
import { attempt } from "./outcome";

export interface Route {
  path: string[];
  parameters: URLSearchParams;
}

/** `&` as HTML writes it, perhaps several times over, which is how some mail programs pass a link on. */
const ESCAPED_AMPERSAND = /&(?:(?:amp|(?:#|%23)(?:0*38|x0*26))(?:;|%3B))+/gi;

function present(): Route {
  const address = location.hash.slice(1).replace(ESCAPED_AMPERSAND, "&");
  // A messenger may add its own parameter after either mark, whatever the link has already.
  const [path = "", ...query] = address.split(/[?&]/);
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

/** What a step of the history holds besides its address. */
interface Step {
  /** A sheet adds a step with the same address. It is `open` in that step, and `above` the one before. */
  sheet?: "open" | "above";
  kept?: unknown;
}

function presentStep(): Step {
  return typeof history.state === "object" ? { ...history.state } : {};
}

/** Keeps something that the address does not hold, for when Back or Forward leads here again. */
export function keepWithAddress(kept: unknown): void {
  if (JSON.stringify(kept) === JSON.stringify(keptWithAddress())) return;
  // Safari refuses a page that changes its history very often.
  attempt(() => history.replaceState({ ...presentStep(), kept }, ""));
}

export function keptWithAddress(): unknown {
  return presentStep().kept;
}

export function letBackCloseASheet(): void {
  const step = presentStep();
  if (step.sheet === "open") return;
  history.replaceState({ ...step, sheet: "above" }, "");
  history.pushState({ ...step, sheet: "open" }, "");
}

addEventListener("popstate", () => {
  if (presentStep().sheet !== "above" || location.hash !== shownHash) return;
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
  if (presentStep().sheet === "open") location.replace(link);
  else location.assign(link);
  catchUp();
}

/** Goes there without adding a step for Back. */
export function redirect(link: string): void {
  location.replace(link);
  catchUp();
}
