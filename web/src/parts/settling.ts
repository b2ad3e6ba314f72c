// After a tap that cannot be made twice, the controls rest for a moment, so that a double tap counts once.
import { signal } from "@preact/signals";
import { createContext } from "preact";

const MILLISECONDS = 400;

export const isSettling = signal(false);
/** Whether the buttons inside rest at such times. */
export const RestsAfterAMove = createContext(false);

let timer: ReturnType<typeof setTimeout> | undefined;

export function settle(): void {
  isSettling.value = true;
  clearTimeout(timer);
  timer = setTimeout(endSettling, MILLISECONDS);
}

export function endSettling(): void {
  isSettling.value = false;
}
